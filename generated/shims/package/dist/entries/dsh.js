// Code generated from the spec by go generate. DO NOT EDIT.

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
  async open(tell) {
    try {
      const { hello } = await this.connect();
      for (const warning of hello.warnings) tell(`rolebox: ${warning}`);
      return hello;
    } catch (error) {
      tell(messageOf(error));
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

// shim:dsh-workers.ts
import { randomUUID } from "node:crypto";
var ownProvider = "rolebox";
function notice(text) {
  return { id: randomUUID(), role: "user", content: [{ type: "text", text }], source: { kind: "rolebox", form: "notice", summary: text.slice(0, 120) } };
}
function lastTurn(session) {
  const events = session.snapshotEvents();
  const turn = events.slice(events.findLastIndex((event) => event.type === "turn/start") + 1);
  const answers = turn.filter((event) => event.type === "assistant/message").map((event) => event.data);
  const reason = turn.findLast((event) => event.type === "turn/end")?.data.reason;
  const usage = answers.flatMap(
    ({ usage: used }) => used ? [{ input: used.inputTokens + (used.cacheReadTokens ?? 0) + (used.cacheWriteTokens ?? 0), output: used.outputTokens, cost: 0 }] : []
  );
  const failure = reason?.kind === "completed" ? void 0 : reason?.error?.message ?? reason?.kind ?? "the turn did not end";
  return { text: textOf(answers.at(-1)?.message.content), failure, usage };
}
function performers(ctx, provider, running) {
  const find = (session) => ctx.get("agents")?.get(session);
  const live = (session) => {
    const agent = find(session);
    if (!agent) throw new Error(`the session ${session} is not open in dsh`);
    return agent;
  };
  const unborn = /* @__PURE__ */ new Set();
  async function firstTurn({ session: childId, title, text, directory, model }, parent, signal) {
    const known = model && ctx.get("llm")?.listProviders().some(({ id }) => id === model.provider);
    const request = { prompt: [{ type: "text", text }], parent, cwd: directory, ...known && { agentOptions: { provider: model.provider, model: model.id } } };
    let child;
    const unwatch = ctx.on("agent/created", ({ agent }) => void (agent.id === childId && (child = agent.session)));
    const spec = { ...request, request, provider, label: title || "rolebox", childId, signal, delivery: "caller" };
    const activation = await ctx.subagents.startActivation(spec).finally(unwatch);
    onAbort(signal, () => activation.dispose());
    const { stopReason, diagnostic } = await activation.result;
    return { ...child && lastTurn(child), failure: stopReason === "completed" ? void 0 : diagnostic ?? stopReason };
  }
  async function laterTurn({ session, text }, parent, signal) {
    const sent = await ctx.subagents.sendMessage(parent, session, [{ type: "text", text }], { signal }).then(() => true, () => false);
    if (!sent) return { unreachable: true };
    const child = live(session);
    onAbort(signal, async () => ctx.subagents.interrupt(session, { kind: "ancestor", agent: parent }));
    await child.whenIdle();
    return lastTurn(child.session);
  }
  return {
    describe: async ({ session }) => ({ unreachable: !find(session) }),
    async create() {
      const session = `rolebox-${randomUUID()}`;
      unborn.add(session);
      return { session };
    },
    prompt: async (effect, signal) => (unborn.delete(effect.session) ? firstTurn : laterTurn)(effect, live(effect.parent), signal),
    async read_session({ session: id }) {
      const session = ctx.sessions.get(id);
      return session ? { data: { header: session.header, events: session.snapshotEvents().filter(({ type }) => !type.endsWith("/chunk")) } } : { unreachable: true };
    },
    async fork_session({ session, text }) {
      const fork = ctx.sessions.fork(session, Number(text));
      await ctx.sessions.flush(fork);
      return { session: fork.id };
    },
    async wake({ session, text, silent }) {
      const agent = find(session);
      if (!agent) return { unreachable: true };
      if (silent) agent.inject(notice(text));
      else agent.followup(notice(text));
    },
    async native_tools({ session }) {
      return { tools: ctx.tools.schemas(live(session)).map(({ name, description, parameters }) => ({ name, description, schema: parameters })) };
    },
    async native_call({ session, parent, tool, arguments: args }, signal) {
      const call = { callId: randomUUID(), name: tool, arguments: args ?? {}, agent: live(session), parent: running.get(parent)?.token, signal };
      const { content, isError } = await ctx.tools.execute(call);
      const images = content.filter((block) => block.type === "image").map(async ({ attachment }) => {
        const { data } = await ctx.get("attachments").readImage(attachment);
        return { mime: attachment.mediaType, base64: Buffer.from(data).toString("base64") };
      });
      return { reply: { text: textOf(content), failed: isError, images: await Promise.all(images) } };
    }
  };
}
function onAbort(signal, stop) {
  const quietly = () => void stop().catch(() => {
  });
  if (signal.aborted) quietly();
  else signal.addEventListener("abort", quietly);
}

// shim:dsh.ts
var roleSection = "rolebox:role";
var bodyLimit = 64 * 1024;
var optionTypes = { roleboxDir: "string", skillsDir: "string", defaultRole: "string", activeRole: "string", computerUse: "boolean", browseUse: "boolean", spawnProviderName: "string", enabledNamespaces: "list of strings" };
function validate(value) {
  const typeOf = (item) => Array.isArray(item) && item.every((each) => typeof each === "string") ? "list of strings" : typeof item;
  const issues = Object.entries(value ?? {}).flatMap(([key, item]) => {
    const want = optionTypes[key];
    if (!want) return [{ message: `${key} is no option; the options are ${Object.keys(optionTypes).join(", ")}` }];
    return typeOf(item) === want ? [] : [{ message: `${key} must be a ${want}` }];
  });
  return issues.length ? { issues } : { value: value ?? {} };
}
function flagsOf(options) {
  const tools = [...options.enabledNamespaces ?? [], options.computerUse === false && "!computer", options.browseUse === false && "!browse"];
  return [`--tools=${tools.filter(Boolean).join(",")}`, `--role-dir=${options.roleboxDir ?? ""}`, `--skills-dir=${options.skillsDir ?? ""}`];
}
function addTool(ctx, bridge, caller, tool, running) {
  return ctx.tools.register({
    name: bridge.claim(tool, !!ctx.tools.get(tool.name)),
    description: tool.description,
    parameters: tool.schema,
    isConcurrencySafe: () => tool.read_only,
    output: {
      schema: {},
      render: (_args, value) => [{ type: "text", text: value.text }, ...value.imageAttachments.map((attachment) => ({ type: "image", attachment }))],
      presentationMeta: (_args, value) => value.meta
    },
    async execute(args, execution) {
      running.set(execution.callId, execution);
      const reply = await bridge.call(caller(execution.agent?.session), tool, args, { id: execution.callId, signal: execution.signal });
      running.delete(execution.callId);
      if (reply.failed) throw new Error(reply.text.replace(/^Error: /, ""));
      const saving = reply.images.map(async ({ base64, mime }) => {
        const store = ctx.get("attachments");
        if (!store) throw new Error("this dsh profile has no attachment store, so it cannot show the image");
        return store.saveImage({ data: Buffer.from(base64, "base64"), mediaType: mime });
      });
      return JSON.parse(JSON.stringify({ text: reply.text, meta: reply.metadata ?? null, imageAttachments: await Promise.all(saving) }));
    }
  });
}
function addTurnHooks(ctx, bridge, caller) {
  const rewrites = /* @__PURE__ */ new WeakMap();
  ctx.on("agent/inbox/claimed", ({ agent, message }) => {
    const first = message.content.find((block) => block.type === "text");
    if (message.source.kind !== "user" || !first) return;
    const rewritten = bridge.hook("message", { caller: caller(agent.session), text: first.text }).then((answer) => ({
      ...message,
      content: message.content.map((block) => block === first && answer ? { ...first, text: answer.text } : block)
    }));
    rewrites.set(agent, (rewrites.get(agent) ?? /* @__PURE__ */ new Map()).set(message.id, rewritten));
  });
  ctx.on("agent/pre-step", async ({ agent }, next) => {
    const [decision, pending] = [await next(), rewrites.get(agent)];
    rewrites.delete(agent);
    if (decision.kind !== "enter" || !pending) return decision;
    return { ...decision, messages: await Promise.all(decision.messages.map((message) => pending.get(message.id) ?? message)) };
  });
  ctx.inject(["systemPrompt"], (scope) => scope.systemPrompt.section({ name: roleSection, order: 50, text: "", interpolate: false }));
  ctx.on("system-prompt/assemble", async (_assembly, { agent }, next) => {
    const assembly = await next();
    if (!agent) return assembly;
    await Promise.all(rewrites.get(agent)?.values() ?? []);
    const from = caller(agent.session);
    const [found, blocks, hidden] = await Promise.all([
      bridge.hook("role", { caller: from }),
      bridge.hook("system", { caller: from, parts: [] }),
      bridge.hidden(from, assembly.tools.map((tool) => tool.name))
    ]);
    return {
      ...assembly,
      sections: assembly.sections.map((section) => section.name === roleSection ? { ...section, text: found?.role?.prompt ?? "" } : section),
      contexts: [...assembly.contexts, ...(blocks?.parts ?? []).map((text) => ({ name: "rolebox:context", text, interpolate: false }))],
      tools: assembly.tools.filter((tool) => !hidden.has(tool.name))
    };
  });
  const refusals = /* @__PURE__ */ new WeakMap();
  ctx.effect(() => ctx.tools.guard((execution) => refusals.get(execution)));
  ctx.on("tools/pre-execute", async (execution, next) => {
    const { refusal, question } = await bridge.verdict(caller(execution.agent?.session), execution.name, execution.arguments, true);
    if (!refusal) return next().then((decision) => question && decision.kind === "allow" ? { kind: "ask", reason: question } : decision);
    refusals.set(execution, refusal.replace(/^Error: /, ""));
    return { kind: "deny", reason: refusals.get(execution) };
  });
  ctx.on("tools/post-execute", async (execution, result, next) => {
    const decision = await next();
    if (decision.kind !== "accept" || "value" in decision || refusals.has(execution)) return decision;
    const content = decision.content ?? result.content;
    const text = await bridge.advice(caller(execution.agent?.session), execution.name, execution.arguments, textOf(content), result.isError);
    return text ? { ...decision, content: [...content, { type: "text", text }] } : decision;
  });
  ctx.on("agent/created", ({ agent }) => void bridge.hook("event", { caller: caller(agent.session), kind: "active" }));
  ctx.on("session/event", async (session, { type }) => {
    if (type === "turn/end") {
      const { failure, text } = lastTurn(session);
      await bridge.hook("event", { caller: caller(session), kind: failure ? "failed" : "idle", text: failure ?? text });
    }
    if (type === "compaction/summary") {
      const text = (await bridge.hook("compaction", { caller: caller(session) }))?.text;
      if (text) ctx.get("agents")?.get(session.id)?.inject(notice(text));
      await bridge.hook("event", { caller: caller(session), kind: "compacted" });
    }
  });
}
function addCommands(ctx, bridge, caller, hello) {
  const register = (command) => ctx.effect(() => ctx.commands.register(command));
  register({
    name: "role",
    description: "Switch this session's rolebox role",
    input: { hint: "ID, or none" },
    async handler({ agent, rawInput }) {
      const [from, choice] = [caller(agent.session), rawInput.trim()];
      try {
        if (!choice) return { kind: "success", text: `Roles: ${(await bridge.send("list_roles", { directory: from.directory })).ids.join(", ")}` };
        return { kind: "success", text: `role: ${(await bridge.send("choose_role", { caller: from, choice })).role?.name ?? "none"}` };
      } catch (error) {
        return { kind: "error", text: messageOf(error) };
      }
    }
  });
  for (const command of hello.commands) {
    register({
      name: command.name,
      description: command.description,
      async handler({ agent, rawInput }) {
        agent.followup({ ...notice(commandText(command, rawInput.trim())), source: { kind: "user" } });
        return { kind: "success", text: command.description };
      }
    });
  }
}
function addSkills(ctx, { skills }) {
  const candidates = skills.filter((skill) => /^[a-z0-9]+(-[a-z0-9]+)*$/.test(skill.name)).map(({ name, description, path, directory }) => ({
    ...{ name, description: description || name, path, locator: name, source: "custom", provider: "rolebox", rank: 450 },
    invocation: { modelInvocable: true, userInvocable: true },
    ...directory && { resourceBase: { kind: "directory", path: directory } }
  }));
  const get = async (candidate) => ({ ...candidate, content: skills.find(({ name }) => name === candidate.locator).body });
  return ctx.skills.registerProvider(() => ({ name: "rolebox", list: async () => candidates, get }));
}
function addRoutes(ctx, bridge, caller) {
  const failure = (status, error) => ({ status, body: { ok: false, error } });
  async function answer(request) {
    const rejection = ctx.connection.requestRejection(request);
    if (rejection) return failure(rejection, "dsh does not admit this request");
    let body = Buffer.alloc(0);
    for await (const chunk of request) if (body.length <= bodyLimit) body = Buffer.concat([body, chunk]);
    if (body.length > bodyLimit) return failure(413, "the body is larger than 64 KiB");
    const url = new URL(request.url, "http://localhost");
    const id = String(url.searchParams.get("session") ?? JSON.parse(String(body) || "{}").session ?? "");
    const from = { ...caller(ctx.sessions.get(id)), session: id };
    return bridge.send("web", { caller: from, method: request.method, path: url.pathname, body: String(body) });
  }
  return ctx.webServer.register({
    kind: "prefix",
    path: "/rolebox",
    async handler(request, response) {
      const { status, body, html } = await answer(request).catch((error) => failure(error instanceof SyntaxError ? 400 : 500, messageOf(error)));
      if (html) response.writeHead(status, { "content-type": "text/html; charset=utf-8", "x-frame-options": "SAMEORIGIN" }).end(html);
      else response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    }
  });
}
async function apply(ctx, options) {
  const bridge = new Bridge("dsh", { directory: process.cwd() }, flagsOf(options));
  const running = /* @__PURE__ */ new Map();
  bridge.performers = performers(ctx, options.spawnProviderName ?? ownProvider, running);
  const hello = await bridge.open(console.error);
  if (!hello) return;
  const caller = (session) => ({
    session: session?.id ?? "",
    directory: session?.snapshotEvents().findLast((event) => event.type === "working-directory/change")?.data.cwd ?? session?.header.cwd ?? process.cwd(),
    parent: session?.header.parentSession,
    agent: options.activeRole
  });
  for (const tool of hello.tools) ctx.effect(() => addTool(ctx, bridge, caller, tool, running));
  addTurnHooks(ctx, bridge, caller);
  const capabilities = { agentOptions: true, agentPreset: false, outputSchema: false, depthLimit: false };
  ctx.effect(() => ctx.subagents.registerProvider({ name: ownProvider, capabilities, inheritsParentContext: false, prepareContinuable: async () => ({}) }));
  ctx.inject(["commands"], (scope) => addCommands(scope, bridge, caller, hello));
  ctx.inject(["skills"], (scope) => addSkills(scope, hello));
  ctx.inject(["webServer", "connection"], (scope) => addRoutes(scope, bridge, caller));
  void bridge.hook("event", { caller: caller(), kind: "booted" });
  return () => bridge.close();
}
var dsh_default = {
  name: "rolebox",
  inject: ["tools", "sessions", "subagents"],
  Config: { "~standard": { version: 1, vendor: "rolebox", validate } },
  apply
};
export {
  dsh_default as default
};
