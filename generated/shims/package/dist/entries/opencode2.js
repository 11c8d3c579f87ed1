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
var dataURL = (image) => `data:${image.mime};base64,${image.base64}`;
var roleOf = (hello, agent) => hello.agents.find(({ id }) => id === agent);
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

// shim:opencode.ts
var allSessions = 1e6;
var withoutFiles = (value) => JSON.parse(JSON.stringify(value, (key, item) => ["url", "uri", "data"].includes(key) && typeof item === "string" && item.length > 4096 ? "" : item));
var usageOf = (answers) => answers.flatMap(
  ({ tokens, cost }) => tokens ? [{ input: tokens.input + tokens.cache.read + tokens.cache.write, output: tokens.output + tokens.reasoning, cost: cost ?? 0 }] : []
);

// shim:opencode2.ts
var modelRef = (model) => model && { providerID: model.provider, id: model.id, variant: model.variant };
var permissions = (rules) => rules.map(({ tool, pattern, action }) => ({ action: tool, resource: pattern, effect: action }));
async function lastTurn(ctx, sessionID) {
  const messages = await ctx.session.context({ sessionID });
  const answers = messages.slice(messages.findLastIndex((message) => message.type === "user") + 1).filter((message) => message.type === "assistant");
  return { text: textOf(answers.at(-1)?.content), failure: answers.at(-1)?.error?.message, usage: usageOf(answers) };
}
function performers(ctx) {
  const find = (sessionID) => ctx.session.get({ sessionID }).catch(() => void 0);
  return {
    async describe({ session, agent }) {
      const info = await find(session);
      if (!info) return { unreachable: true };
      const { data: agents } = await ctx.agent.list();
      const acting = agent || info.agent ? agents.find((each) => each.id === (agent || info.agent)) : agents[0];
      if (!acting) throw new Error(`opencode has no agent "${agent || info.agent}"; if it is new, restart opencode`);
      const rules = [...acting.permissions, ...info.permissions ?? []].map(({ action, resource, effect }) => ({ tool: action, pattern: resource, action: effect }));
      return { rules, agent: acting.id, model: info.model && { provider: info.model.providerID, id: info.model.id, variant: info.model.variant } };
    },
    async create({ parent, agent, title, model, rules }) {
      return { session: (await ctx.session.create({ parentID: parent, agent: agent || void 0, title, model: modelRef(model), permissions: permissions(rules) })).id };
    },
    async prompt({ session: sessionID, agent, text }, signal) {
      if (agent && (await find(sessionID))?.agent !== agent) await ctx.session.switchAgent({ sessionID, agent });
      signal.throwIfAborted();
      await ctx.session.prompt({ sessionID, text });
      const interrupt = () => void ctx.session.interrupt({ sessionID }).catch(() => {
      });
      if (signal.aborted) interrupt();
      signal.addEventListener("abort", interrupt);
      await ctx.session.wait({ sessionID });
      const [turn, { outcome }] = await Promise.all([lastTurn(ctx, sessionID), ctx.session.get({ sessionID })]);
      return { ...turn, failure: outcome === "succeeded" ? void 0 : turn.failure ?? `the turn ended as ${outcome}` };
    },
    async list_sessions({ directory }) {
      if (!ctx.session.list) throw new Error("this release of opencode does not let a plugin list sessions; upgrade it");
      return { data: (await ctx.session.list({ directory, limit: allSessions })).data };
    },
    async read_session({ session: sessionID }) {
      const info = await find(sessionID);
      return info ? { data: withoutFiles({ info, messages: await ctx.session.context({ sessionID }) }) } : { unreachable: true };
    },
    async wake({ session: sessionID, text, silent }) {
      if (!await find(sessionID)) return { unreachable: true };
      await ctx.session.synthetic({ sessionID, text, description: "rolebox", delivery: "queue", resume: !silent });
    }
  };
}
function describeAgent(info, agent) {
  const { description, mode, prompt: system, color, temperature, top_p } = agent;
  Object.assign(info, { description, mode, system }, color && { color }, agent.model && { model: modelRef(agent.model) });
  info.request.body = { ...info.request.body, ...temperature !== void 0 && { temperature }, ...top_p !== void 0 && { top_p } };
  info.permissions.push(...permissions(agent.rules));
}
async function setup(ctx) {
  const { directory } = ctx.location;
  const bridge = new Bridge("opencode2", { directory });
  bridge.performers = performers(ctx);
  let warnings = "";
  const hello = await bridge.open((warning) => warnings += `${warning}
`);
  if (warnings) console.error(warnings);
  if (!hello) throw new Error(warnings);
  const caller = (session, agent) => ({ session, directory, agent: roleOf(hello, agent)?.id });
  const acting = async (sessionID) => {
    const info = await ctx.session.get({ sessionID }).catch(() => void 0);
    return caller(sessionID, info?.agent ?? (await ctx.agent.list().catch(() => void 0))?.data[0]?.id);
  };
  function addTools(editor, { tools }) {
    for (const tool of tools) {
      editor.add({
        name: bridge.claim(tool, !!editor.get(tool.name)),
        description: tool.description,
        input: tool.lenient_schema,
        options: { codemode: false },
        async execute(args, { sessionID, agent, messageID, id, signal, progress }) {
          const permit = (action, resources) => ctx.permission.assert({ sessionID, agent, action, resources, save: resources, source: { type: "tool", messageID, id } });
          await permit(tool.name, ["*"]);
          const reply = await bridge.call(caller(sessionID, agent), tool, args, { id, signal, permit, progress: (title) => progress({ title }) });
          if (reply.failed) throw new Error(reply.text);
          const files = reply.images.map((image) => ({ type: "file", mime: image.mime, uri: dataURL(image) }));
          return { content: [{ type: "text", text: reply.text }, ...files], metadata: { ...reply.title && { title: reply.title }, ...reply.metadata } };
        }
      });
    }
  }
  async function offerTools({ sessionID, agent, tools }) {
    const hidden = await bridge.hidden(caller(sessionID, agent), Object.keys(tools));
    for (const [name, tool] of Object.entries(tools)) {
      if (hidden.has(name)) delete tools[name];
      else if (bridge.owns(name)) tool.input = bridge.tools.get(name).schema;
    }
  }
  async function addBlocks(request) {
    const parts = request.system.map((part) => part.text);
    const answer = await bridge.hook("system", { caller: caller(request.sessionID, request.agent), parts, registered: roleOf(hello, request.agent)?.prompt });
    if (answer) request.system = answer.parts.map((text, i) => request.system[i]?.text === text ? request.system[i] : { type: "text", text });
  }
  async function addKeepsakes(request) {
    const text = (await bridge.hook("compaction", { caller: caller(request.sessionID, request.agent) }))?.text;
    if (text && request.result) request.result.metadata = { ...request.result.metadata, "rolebox.context": text };
    else if (text) request.system.push({ type: "text", text });
  }
  const relaying = new AbortController();
  async function relay() {
    for await (const event of ctx.event.subscribe({ signal: relaying.signal })) {
      if (event.location && event.location.directory !== directory) continue;
      const report = async (session, kind, text) => bridge.hook("event", { caller: await acting(session), kind, text: kind === "idle" ? (await lastTurn(ctx, session)).text : text });
      const reported = event.type === "session.execution.succeeded" ? report(event.data.sessionID, "idle") : event.type === "session.execution.failed" ? report(event.data.sessionID, "failed", event.data.error.message) : event.type === "session.execution.interrupted" ? report(event.data.sessionID, "failed", "aborted") : event.type === "session.compaction.ended" ? report(event.data.sessionID, "compacted") : event.type === "session.deleted" ? report(event.data.sessionID, "deleted") : void 0;
      reported?.catch(() => {
      });
    }
  }
  const surfaces = {
    tools: () => ctx.tool.transform((editor) => addTools(editor, hello)),
    agents: () => ctx.agent.transform((editor) => hello.agents.forEach((agent) => editor.update(agent.id, (info) => describeAgent(info, agent)))),
    skills: () => ctx.skill.transform((editor) => {
      for (const { name, description, path, body: content } of hello.skills) {
        if (!editor.get(name)) editor.add({ id: name, name, description, path, content });
      }
    }),
    commands: () => ctx.command.transform((editor) => {
      for (const command of hello.commands) {
        editor.add({ ...command, execute: async ({ sessionID, prompt }) => void await ctx.session.prompt({ sessionID, text: commandText(command, prompt.text) }) });
      }
    }),
    "the prompt hook": () => ctx.session.hook("prompt", async ({ sessionID, prompt }) => {
      prompt.text = (await bridge.hook("message", { caller: await acting(sessionID), text: prompt.text }))?.text ?? prompt.text;
    }),
    "the context hook": () => ctx.session.hook("context", async (request) => void await Promise.all([addBlocks(request), offerTools(request)])),
    "the compaction hook": () => ctx.session.hook("compaction", async (request) => void await Promise.all([addKeepsakes(request), offerTools(request)])),
    "the guard": () => ctx.tool.hook("execute.before", async (event) => {
      const verdict = await bridge.verdict(caller(event.sessionID, event.agent), event.tool, event.input);
      if (verdict.refusal) throw new Error(verdict.refusal);
      event.input = verdict.arguments ?? event.input;
    }),
    "the result hook": () => ctx.tool.hook("execute.after", async (event) => {
      const output = event.status === "error" ? event.error.message : textOf(event.result.content ?? JSON.stringify(event.result.output));
      const text = await bridge.advice(caller(event.sessionID, event.agent), event.tool, event.input, output, event.status === "error");
      if (!text) return;
      if (event.status === "error") return void Object.assign(event.error, { message: `${output}

${text}` });
      const { content } = event.result;
      event.result = { ...event.result, content: typeof content === "object" ? [...content, { type: "text", text }] : `${output}

${text}` };
    })
  };
  const skip = (surface) => (error) => console.error(`rolebox goes on without ${surface}: ${messageOf(error)}`);
  const registrations = [];
  for (const [surface, register] of Object.entries(surfaces)) {
    await Promise.resolve().then(register).then((registration) => registrations.push(registration), skip(surface));
  }
  relay().catch((error) => relaying.signal.aborted || skip("events")(error));
  return async () => {
    relaying.abort();
    await Promise.allSettled([...registrations.map((registration) => registration.dispose()), bridge.close()]);
  };
}
var opencode2_default = { id: "rolebox", setup };
export {
  opencode2_default as default
};
