// Code generated from the spec by go generate. DO NOT EDIT.

// shim:pi.ts
import { existsSync as existsSync2 } from "node:fs";

// shim:front.ts
import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";

// shim:carried.ts
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
function carriedBinary(bin) {
  const path = fileURLToPath(new URL(`${process.platform}-${process.arch}/rolebox${process.platform === "win32" ? ".exe" : ""}`, bin));
  return existsSync(path) ? path : void 0;
}

// shim:front.ts
var startLimitMs = 15e3;
var Refusal = class extends Error {
};
function installation() {
  try {
    return JSON.parse(readFileSync(new URL("../../installation.json", import.meta.url), "utf8"));
  } catch {
    return { binary: carriedBinary(new URL("../../bin/", import.meta.url)) ?? "rolebox" };
  }
}
var Front = class _Front {
  constructor(address, stop) {
    this.address = address;
    this.stop = stop;
  }
  address;
  stop;
  /** Aborted when the process is gone. */
  life = new AbortController();
  idle = /* @__PURE__ */ new Set();
  static start(binary, args) {
    return new Promise((resolve, reject) => {
      const child = spawn(binary, ["bridge", ...args], { windowsHide: true });
      const timer = setTimeout(() => child.kill("SIGKILL"), startLimitMs);
      let complaint = "";
      child.stderr.on("data", (text) => complaint = (complaint + text).slice(-1e3));
      child.stdin.on("error", () => {
      });
      const fail = (error) => (clearTimeout(timer), reject(error));
      child.on("error", fail);
      child.on("close", () => fail(new Error(complaint.trim() || "it ended without an answer")));
      createInterface({ input: child.stdout }).once("line", (line) => {
        let address;
        try {
          address = JSON.parse(line);
        } catch {
          return void child.kill("SIGKILL");
        }
        clearTimeout(timer);
        const front = new _Front(address, () => child.stdin.end());
        child.on("exit", () => {
          front.life.abort();
          if (address.socketPath) rmSync(address.socketPath, { force: true });
        });
        for (const handle of [child, child.stdin, child.stdout, child.stderr]) handle.unref?.();
        resolve(front);
      });
    });
  }
  async post(name, body, signal) {
    signal?.throwIfAborted();
    const json = JSON.stringify(body);
    const [socket = this.dial()] = this.idle;
    this.idle.delete(socket);
    if (name !== "next_effect") socket.ref();
    const line = await exchange(socket, `${this.address.token} ${name} ${Buffer.byteLength(json)}
${json}`, signal);
    socket.unref();
    this.idle.add(socket);
    const text = line.slice("200 ".length).trim();
    const answer = JSON.parse(text || "{}");
    if (!line.startsWith("2")) throw new Refusal(answer.message ?? text);
    return answer;
  }
  dial() {
    const { socketPath, port } = this.address;
    const socket = socketPath ? connect(socketPath) : connect({ port, host: "127.0.0.1", noDelay: true });
    socket.on("error", () => {
    }).on("close", () => this.idle.delete(socket));
    socket.unref();
    return socket;
  }
};
function exchange(socket, request, signal) {
  return new Promise((resolve, reject) => {
    const chunks = [];
    const abort = () => void socket.destroy();
    const finish = () => (socket.off("data", take).off("close", fail), signal?.removeEventListener("abort", abort));
    const fail = () => (finish(), reject(signal?.reason ?? new Error("the connection was closed")));
    const take = (chunk) => {
      chunks.push(chunk);
      if (chunk.at(-1) === 10) finish(), resolve(Buffer.concat(chunks).toString());
    };
    signal?.addEventListener("abort", abort);
    socket.on("data", take).on("close", fail).write(request);
  });
}

// shim:bridge.ts
var messageOf = (error) => error instanceof Error ? error.message : String(error);
var aliasOf = (name) => `rb_${name}`;
var commandText = (command, rest) => `${command.template} ${rest}`.trim();
function textOf(content) {
  if (typeof content === "string") return content;
  return (content ?? []).flatMap((block) => "type" in block && block.type === "text" && "text" in block ? [block.text] : []).join("\n");
}
function revise(args, revised) {
  if (!revised) return;
  for (const key of Object.keys(args)) delete args[key];
  Object.assign(args, revised);
}
var Bridge = class {
  constructor(host, greeting, flags = []) {
    this.host = host;
    this.greeting = greeting;
    this.flags = flags;
  }
  host;
  greeting;
  flags;
  performers = {};
  /** The tools that the shim registered, by the name that it gave them. */
  tools = /* @__PURE__ */ new Map();
  /** The names of our tools that somebody else's tool has. */
  foreign = /* @__PURE__ */ new Set();
  running;
  closed = false;
  lastCall = 0;
  calls = /* @__PURE__ */ new Map();
  instance = crypto.randomUUID();
  restarts = 0;
  performing = /* @__PURE__ */ new Set();
  /** Returns what to register, or nothing if rolebox cannot start. Either way the user is told what is wrong. */
  async open(tell2) {
    try {
      const { hello } = await this.connect();
      for (const warning of hello.warnings) tell2(`rolebox: ${warning}`);
      return hello;
    } catch (error) {
      tell2(messageOf(error));
    }
  }
  async close() {
    this.closed = true;
    const running = await this.running?.catch(() => {
    });
    running?.front.stop();
  }
  /** Notes a tool as registered, and returns its name in a host that may have another by that name. */
  claim(tool, taken) {
    if (taken) this.foreign.add(tool.name);
    const name = taken ? aliasOf(tool.name) : tool.name;
    this.tools.set(name, tool);
    return name;
  }
  owns(name) {
    return this.tools.has(name) && !this.foreign.has(name);
  }
  async send(name, body, signal) {
    const running = this.connect();
    const { front } = await running;
    try {
      return await front.post(name, body, signal);
    } catch (error) {
      if (!(error instanceof Refusal) && !signal?.aborted) this.forget(running, front);
      throw error;
    }
  }
  /** For hooks, which must not fail a turn. A front that has just died gets one successor. */
  hook(name, body) {
    return this.send(name, body).catch((error) => error instanceof Refusal ? void 0 : this.send(name, body).catch(() => void 0));
  }
  async hidden(caller, tools) {
    return new Set((await this.hook("hidden", { caller, tools: [...tools], foreign: [...this.foreign] }))?.tools);
  }
  /** Says whether a call to another's tool may run, and with what. With rolebox out of reach, a role's limits are unknown. */
  async verdict(caller, tool, args, mayHaveRole = !!caller.agent) {
    if (this.owns(tool)) return { refusal: "" };
    const answer = await this.hook("before_tool", { caller, tool, arguments: args });
    return answer ?? { refusal: mayHaveRole ? `Error: rolebox is not running, so this role's tool policy is unknown.
${this.remedy()} [tool_denied]` : "" };
  }
  async advice(caller, tool, args, output, failed) {
    if (this.owns(tool)) return "";
    return (await this.hook("after_tool", { caller, tool, arguments: args, output, failed }))?.advice ?? "";
  }
  /** Runs a tool. It rejects only with what the host's own permission check threw. */
  async call(caller, tool, args, context) {
    const key = String(++this.lastCall);
    const open = { ...context };
    this.calls.set(key, open);
    const body = { caller, tool: tool.name, arguments: args, key, call_id: context.id, can_confirm: !!context.confirm };
    const reply = await this.send("call", body, context.signal).then(
      (answer) => answer.reply,
      (error) => ({ text: failureText(error, context.signal), failed: true, images: [] })
    );
    this.calls.delete(key);
    if (open.refusal) throw open.refusal;
    return reply;
  }
  remedy() {
    return `Install rolebox, run \`rolebox sync ${this.host.replace(/\d$/, "")}\` and restart.`;
  }
  connect() {
    if (this.closed) return Promise.reject(new Refusal("rolebox has shut down"));
    if (this.running) return this.running;
    const { binary, digest } = installation();
    const running = Front.start(binary, ["--host", this.host, ...this.flags]).then(async (front) => {
      front.life.signal.addEventListener("abort", () => this.forget(running, front));
      const hello = await front.post("hello", { ...this.greeting, digest, instance: this.instance, restarts: this.restarts }).catch((error) => (front.stop(), Promise.reject(error)));
      this.serve(front).catch(() => this.forget(running, front));
      front.life.signal.addEventListener("abort", () => {
        setTimeout(() => this.closed || this.connect().catch(() => {
        }), 250 * 2 ** Math.min(this.restarts++, 8)).unref();
      });
      return { front, hello };
    }).catch((error) => {
      this.forget(running);
      throw new Refusal(`rolebox could not start (${binary}: ${messageOf(error)}). ${this.remedy()}`);
    });
    return this.running = running;
  }
  forget(running, front) {
    if (this.running === running) this.running = void 0;
    front?.stop();
  }
  /** Carries out a front's effects until it is gone, and then stops those under way. */
  async serve(front) {
    const underWay = /* @__PURE__ */ new Map();
    await Promise.race([Promise.all(this.performing), new Promise((resolve) => setTimeout(resolve, 1e4).unref())]);
    try {
      for (; ; ) {
        const { effect } = await front.post("next_effect", {});
        if (effect.kind === "stop") {
          underWay.get(effect.target)?.abort();
          continue;
        }
        const stop = new AbortController();
        underWay.set(String(effect.id), stop);
        const done = this.perform(effect, stop.signal).catch((error) => ({ failure: messageOf(error) || "the host gave no reason" })).then((outcome) => (underWay.delete(String(effect.id)), front.post("effect_done", { id: effect.id, outcome: outcome ?? {} }))).catch((error) => front.post("effect_done", { id: effect.id, outcome: { failure: messageOf(error) } })).catch(() => {
        }).finally(() => this.performing.delete(done));
        this.performing.add(done);
      }
    } finally {
      for (const stop of underWay.values()) stop.abort();
    }
  }
  async perform(effect, signal) {
    const call = this.calls.get(effect.target);
    switch (effect.kind) {
      case "progress":
        return void await call?.progress?.(effect.text);
      case "confirm":
        return { approved: await call?.confirm?.(effect.text) };
      case "permit":
        return call?.permit?.(effect.tool, effect.resources).catch((error) => Promise.reject(call.refusal = error));
    }
    const performer = this.performers[effect.kind];
    if (!performer) throw new Error(`${this.host} cannot ${effect.kind}`);
    return performer(effect, signal);
  }
};
function failureText(error, signal) {
  if (signal?.aborted) return "Error: the call was cancelled [cancelled]";
  if (error instanceof Refusal) return `Error: ${error.message} [failed]`;
  return `Error: rolebox stopped during this call, which may have been partly done (${messageOf(error)}).
It starts again with the next call. [failed]`;
}

// shim:pi.ts
var roleEntry = "rolebox-active-role";
var thinkingLevels = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];
var shared = globalThis;
function newBridge(directory) {
  const script = process.argv[1] ?? "";
  const program = existsSync2(script) && !script.includes("$bunfs") ? [process.execPath, script] : [process.execPath];
  return new Bridge("pi", { directory, program, flags: process.argv.slice(2) });
}
function tell(ctx, text) {
  if (ctx.hasUI) ctx.ui.notify(text, "warning");
  else console.error(text);
}
function savedRole(ctx) {
  const entry = ctx.sessionManager.getBranch().findLast((each) => each.type === "custom" && each.customType === roleEntry);
  return entry?.type === "custom" ? entry.data : void 0;
}
function rolebox(pi) {
  let bridge;
  let role;
  let working = false;
  const running = /* @__PURE__ */ new Map();
  let ending = { kind: "idle", text: "" };
  const caller = (ctx) => ({ session: ctx.sessionManager.getSessionId(), directory: ctx.cwd, agent: role });
  async function become(ctx, agent) {
    role = agent?.id;
    pi.appendEntry(roleEntry, { id: role ?? null });
    ctx.ui.setStatus("rolebox", agent && `role: ${agent.name}`);
    if (agent?.model) {
      const { provider, id } = agent.model;
      const model = ctx.modelRegistry.find(provider, id);
      if (!model || !await pi.setModel(model)) tell(ctx, `rolebox: pi cannot use ${provider}/${id}, so ${agent.id} keeps the current model.`);
    }
    const level = thinkingLevels.find((each) => each === agent?.variant);
    if (level) pi.setThinkingLevel(level);
  }
  async function choose(ctx, choice) {
    try {
      await become(ctx, (await bridge.send("choose_role", { caller: caller(ctx), choice })).role);
    } catch (error) {
      tell(ctx, messageOf(error));
    }
  }
  function define(tool, name) {
    return {
      name,
      label: name,
      description: tool.description,
      parameters: tool.lenient_schema,
      annotations: { readOnlyHint: tool.read_only, destructiveHint: tool.destructive, openWorldHint: tool.open_world },
      async execute(id, args, signal, update, ctx) {
        running.set(id, ctx);
        const reply = await bridge.call(caller(ctx), tool, args, {
          id,
          signal,
          progress: (text) => update?.({ content: [{ type: "text", text }], details: {} }),
          confirm: ctx.hasUI ? (question) => ctx.ui.confirm("rolebox", question, { signal }) : void 0
        });
        running.delete(id);
        const images = reply.images.map((image) => ({ type: "image", mimeType: image.mime, data: image.base64 }));
        return { content: [{ type: "text", text: reply.text }, ...images], details: reply.metadata ?? {}, isError: reply.failed };
      }
    };
  }
  function register(hello) {
    const taken = new Set(pi.getAllTools().map((tool) => tool.name));
    for (const tool of hello.tools) pi.registerTool(define(tool, bridge.claim(tool, taken.has(tool.name))));
    for (const command of hello.commands) {
      pi.registerCommand(command.name, {
        description: command.description,
        handler: async (rest) => pi.sendUserMessage(commandText(command, rest), { deliverAs: "steer" })
      });
    }
  }
  function serve(ctx) {
    const isOpen = (session) => session === ctx.sessionManager.getSessionId();
    bridge.performers = {
      async describe({ session }) {
        if (!isOpen(session)) return { unreachable: true };
        const model = ctx.model && { provider: ctx.model.provider, id: ctx.model.id };
        return { model, tools: pi.getActiveTools().map((name) => ({ name })) };
      },
      async native_tools() {
        const active = pi.getAllTools().filter(({ name }) => pi.getActiveTools().includes(name));
        return { tools: active.map(({ name, description, parameters }) => ({ name, description, schema: bridge.owns(name) ? bridge.tools.get(name).schema : parameters })) };
      },
      async native_call({ parent, tool, arguments: args }, signal) {
        const from = running.get(parent);
        if (!from?.executeTool) throw new Error("pi before 0.99 lets no tool call another; describe the tool, and then call it directly");
        const { result, isError } = await from.executeTool(tool, args ?? {}, { signal });
        const images = result.content.flatMap((block) => block.type === "image" ? [{ mime: block.mimeType, base64: block.data }] : []);
        return { reply: { text: textOf(result.content), failed: isError, images } };
      },
      list_sessions: async () => ({ data: ctx.sessionManager.getSessionDir() }),
      read_session: async ({ session }) => isOpen(session) ? { data: [ctx.sessionManager.getHeader(), ...ctx.sessionManager.getBranch()] } : { unreachable: true },
      async wake({ session, text, silent }) {
        if (!isOpen(session)) return { unreachable: true };
        if (working) return { busy: true };
        pi.sendMessage({ customType: "rolebox", content: text, display: true }, { triggerTurn: !silent, deliverAs: "followUp" });
      }
    };
  }
  pi.registerFlag("role", { type: "string", description: "Start as this rolebox role" });
  pi.registerShortcut("ctrl+shift+r", { description: "Switch to the next rolebox role", handler: (ctx) => choose(ctx, "") });
  pi.registerCommand("role", {
    description: "Switch the rolebox role; `/role none` clears it",
    async handler(rest, ctx) {
      const ids = (await bridge.hook("list_roles", { directory: ctx.cwd }))?.ids ?? [];
      const choice = rest.trim() || await ctx.ui.select("Role", [...ids, "none"]);
      if (choice) await choose(ctx, choice);
    }
  });
  pi.on("session_start", async (event, ctx) => {
    const booting = !shared.roleboxBridge;
    bridge = shared.roleboxBridge ??= newBridge(ctx.cwd);
    serve(ctx);
    const saved = savedRole(ctx);
    const asked = pi.getFlag("role") || process.env.ROLEBOX_ROLE || void 0;
    role = saved && !(asked && event.reason === "startup") ? saved.id ?? void 0 : asked;
    const hello = await bridge.open((warning) => tell(ctx, warning));
    if (!hello) return;
    register(hello);
    const found = await bridge.send("role", { caller: caller(ctx) }).catch((error) => tell(ctx, messageOf(error)));
    if (found?.role && role !== saved?.id) await become(ctx, found.role);
    else ctx.ui.setStatus("rolebox", found?.role && `role: ${found.role.name}`);
    if (booting) await bridge.hook("event", { caller: { session: "", directory: ctx.cwd }, kind: "booted" });
    await bridge.hook("event", { caller: caller(ctx), kind: "active" });
  });
  pi.on("session_shutdown", async (event) => {
    if (!bridge) return;
    bridge.performers = { describe: async () => ({ unreachable: true }), wake: async () => ({ unreachable: true }) };
    if (event.reason !== "quit" && event.reason !== "reload") return;
    delete shared.roleboxBridge;
    await bridge.close();
  });
  pi.on("input", async (event, ctx) => {
    const answer = await bridge.hook("message", { caller: caller(ctx), text: event.text });
    if (answer && answer.text !== event.text) return { action: "transform", text: answer.text, images: event.images };
  });
  pi.on("before_agent_start", async ({ systemPromptOptions: options }, ctx) => {
    const prompt = role && (await bridge.hook("role", { caller: caller(ctx) }))?.role?.prompt;
    if (!prompt) return;
    options.sections.role = prompt;
    if (options.forceSystemPrompt) options.forceSystemPrompt += `

${prompt}`;
  });
  async function editRequest({ messages }, ctx) {
    const systems = messages.filter((message) => message.role === "system");
    if (!systems.length) return;
    const [blocks, hidden] = await Promise.all([
      bridge.hook("system", { caller: caller(ctx), parts: [] }),
      bridge.hidden(caller(ctx), systems.flatMap((message) => message.toolsAdded ?? []).map((tool) => tool.name))
    ]);
    const edited = messages.map((message) => {
      if (message.role !== "system") return message;
      const toolsAdded = message.toolsAdded?.filter((tool) => !hidden.has(tool.name)).map((tool) => bridge.owns(tool.name) ? { ...tool, parameters: bridge.tools.get(tool.name).schema } : tool);
      const added = message === systems[0] && blocks?.parts.length ? { rolebox: blocks.parts.join("\n\n") } : void 0;
      return { ...message, toolsAdded, sections: added ? { ...message.sections, ...added } : message.sections };
    });
    return { messages: edited };
  }
  pi.on("context", editRequest);
  pi.on("context_with_system", editRequest);
  pi.on("tool_call", async (event, ctx) => {
    const { refusal, question, arguments: revised } = await bridge.verdict(caller(ctx), event.toolName, event.input, !!(role || process.env.ROLEBOX_WORKER));
    if (refusal) return { block: true, reason: refusal };
    if (question && !(ctx.hasUI && await ctx.ui.confirm("rolebox", question, { signal: ctx.signal }))) {
      return { block: true, reason: "Error: the role asks before this call, and no user allowed it.\nDo not retry it. [tool_denied]" };
    }
    revise(event.input, revised);
  });
  pi.on("tool_result", async (event, ctx) => {
    const text = await bridge.advice(caller(ctx), event.toolName, event.input, textOf(event.content), event.isError);
    if (text) return { content: [...event.content, { type: "text", text }], structuredContent: event.structuredContent };
  });
  pi.on("session_before_compact", async ({ preparation }, ctx) => {
    const content = (await bridge.hook("compaction", { caller: caller(ctx) }))?.text;
    if (content) preparation.messagesToSummarize.push({ role: "user", content, timestamp: Date.now() });
  });
  pi.on("session_compact", async (_event, ctx) => void await bridge.hook("event", { caller: caller(ctx), kind: "compacted" }));
  pi.on("agent_start", () => void (working = true));
  pi.on("agent_end", ({ messages }) => {
    const last = messages.findLast((message) => message.role === "assistant");
    const failed = last?.stopReason === "error" || last?.stopReason === "aborted";
    ending = failed ? { kind: "failed", text: last.errorMessage ?? last.stopReason } : { kind: "idle", text: textOf(last?.content) };
  });
  pi.on("agent_settled", async ({ aborted }, ctx) => {
    working = false;
    await bridge.hook("event", { caller: caller(ctx), ...aborted ? { kind: "failed", text: "aborted" } : ending });
  });
}
export {
  rolebox as default
};
