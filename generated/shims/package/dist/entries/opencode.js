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
var dataURL = (image) => `data:${image.mime};base64,${image.base64}`;
var roleOf = (hello, agent) => hello.agents.find(({ id }) => id === agent);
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

// shim:opencode1.ts
async function sessionInfo(client, id) {
  return (await client.session.get({ path: { id } })).data;
}
function endingOf(info, parts) {
  const failure = info.error && String(info.error.data.message ?? info.error.name);
  return { text: textOf(parts), failure };
}
function performers(client) {
  return {
    async describe({ session, agent }) {
      const info = await sessionInfo(client, session);
      if (!info) return { unreachable: true };
      const agents = (await client.app.agents({ throwOnError: true })).data;
      const acting = agents.find((each) => each.name === (agent || info.agent));
      if (!acting) throw new Error(`opencode has no agent "${agent || info.agent}"; if it is new, restart opencode`);
      const rules = [...acting.permission, ...info.permission ?? []].map(({ permission, pattern, action }) => ({ tool: permission, pattern, action }));
      return { rules, agent: acting.name, model: info.model && { provider: info.model.providerID, id: info.model.id, variant: info.model.variant } };
    },
    async create({ parent, agent, title, model, rules }) {
      const permission = rules.map(({ tool, pattern, action }) => ({ permission: tool, pattern, action }));
      const body = { parentID: parent, title, agent, permission, model: model && { providerID: model.provider, id: model.id, variant: model.variant } };
      return { session: (await client.session.create({ body, throwOnError: true })).data.id };
    },
    async prompt({ session, text }, signal) {
      const path = { id: session };
      const body = { ...await sameSettings(client, session), parts: [{ type: "text", text }] };
      signal.throwIfAborted();
      let aborting;
      const abort = () => void client.session.abort({ path }).catch(() => {
      });
      signal.addEventListener("abort", () => (abort(), aborting = setInterval(abort, 200)));
      const { data } = await client.session.prompt({ path, body, throwOnError: true }).finally(() => clearInterval(aborting));
      const messages = (await client.session.messages({ path })).data ?? [];
      const answers = messages.slice(messages.findLastIndex(({ info, parts }) => info.role === "user" && textOf(parts).includes(text)) + 1).flatMap(({ info }) => info.role === "assistant" ? [info] : []);
      return { ...endingOf(data.info, data.parts), usage: usageOf(answers) };
    },
    async list_sessions() {
      const query = { scope: "project", limit: allSessions };
      return { data: (await client.session.list({ query, throwOnError: true })).data };
    },
    async read_session({ session }) {
      const info = await sessionInfo(client, session);
      if (!info) return { unreachable: true };
      const { data } = await client.session.messages({ path: { id: session }, throwOnError: true });
      return { data: withoutFiles({ info, messages: data.map(({ info: info2, parts }) => ({ ...info2, content: parts })) }) };
    },
    async fork_session({ session, text }) {
      return { session: (await client.session.fork({ path: { id: session }, body: { messageID: text || void 0 }, throwOnError: true })).data.id };
    },
    async wake({ session: id, text, silent }) {
      if (!await sessionInfo(client, id)) return { unreachable: true };
      if (((await client.session.status()).data?.[id]?.type ?? "idle") !== "idle") return { busy: true };
      const parts = [{ type: "text", text, metadata: { rolebox: { notice: true } } }];
      const request = { path: { id }, body: { ...await sameSettings(client, id), noReply: silent, parts }, throwOnError: true };
      await (silent ? client.session.prompt(request) : client.session.promptAsync(request));
    }
  };
}
async function sameSettings(client, session) {
  const info = await sessionInfo(client, session);
  if (!info) return void 0;
  const variant = info.model?.variant === "default" ? void 0 : info.model?.variant;
  return { agent: info.agent, model: info.model && { providerID: info.model.providerID, modelID: info.model.id }, variant };
}
function configure(config, hello) {
  config.agent ??= {};
  for (const { id, description, mode, prompt, model, variant, color, temperature, top_p, permission } of hello.agents) {
    const users = config.agent[id];
    config.agent[id] = {
      ...{ description, mode, prompt, model: model && `${model.provider}/${model.id}`, variant, color, temperature, top_p },
      ...users,
      permission: { ...permission, ...users?.permission }
    };
  }
  const paths = hello.skills.map((skill) => skill.directory).filter(Boolean);
  config.skills = { ...config.skills, paths: [...config.skills?.paths ?? [], ...paths] };
  for (const { name, description, template } of hello.commands) (config.command ??= {})[name] ??= { description, template };
}
async function server({ client, directory }) {
  const bridge = new Bridge("opencode1", { directory });
  bridge.performers = performers(client);
  const hello = await bridge.open((message) => {
    console.error(message);
    client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {
    });
  });
  if (!hello) return {};
  const agents = /* @__PURE__ */ new Map();
  const caller = (session, agent = agents.get(session)) => ({ session, directory, agent: roleOf(hello, agent)?.id });
  const offered = /* @__PURE__ */ new Set();
  const define = (tool) => ({
    description: tool.description,
    args: {},
    async execute(args, context) {
      const permit = (permission, patterns) => context.ask({ permission, patterns, always: patterns, metadata: {} });
      await permit(tool.name, ["*"]);
      const reply = await bridge.call(caller(context.sessionID, context.agent), tool, args, { signal: context.abort, permit });
      if (reply.failed) throw new Error(reply.text);
      const attachments = reply.images.map((image) => ({ type: "file", mime: image.mime, url: dataURL(image) }));
      return { output: reply.text, title: reply.title, metadata: reply.metadata, attachments };
    }
  });
  for (const tool of hello.tools) bridge.tools.set(tool.name, tool).set(aliasOf(tool.name), tool);
  async function relay(event) {
    if (event.type === "session.compacted") await bridge.hook("event", { caller: caller(event.properties.sessionID), kind: "compacted" });
    if (event.type === "session.deleted") {
      await bridge.hook("event", { caller: caller(event.properties.info.id), kind: "deleted" });
      agents.delete(event.properties.info.id);
    }
    if (event.type === "session.idle") {
      const id = event.properties.sessionID;
      const last = (await client.session.messages({ path: { id }, query: { limit: 1 } })).data?.at(-1);
      if (last?.info.role !== "assistant") return;
      const { failure, text } = endingOf(last.info, last.parts);
      await bridge.hook("event", { caller: caller(id), kind: failure ? "failed" : "idle", text: failure ?? text });
    }
  }
  return {
    tool: Object.fromEntries([...bridge.tools].map(([name, tool]) => [name, define(tool)])),
    config: async (config) => configure(config, hello),
    event: ({ event }) => relay(event).catch(() => {
    }),
    dispose: () => bridge.close(),
    async "tool.definition"({ toolID }, definition) {
      offered.add(toolID);
      const tool = bridge.tools.get(toolID);
      if (definition.description === tool?.description) Object.assign(definition, { jsonSchema: tool.schema });
      else if (tool) bridge.foreign.add(toolID);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      agents.set(sessionID, message.agent);
      const typed = parts.find((part) => part.type === "text" && !part.synthetic && !part.metadata?.rolebox);
      if (typed?.type !== "text") return void await bridge.hook("event", { caller: caller(sessionID), kind: "active" });
      typed.text = (await bridge.hook("message", { caller: caller(sessionID), text: typed.text }))?.text ?? typed.text;
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (!sessionID || !system.some((part) => part.includes("<env>"))) return;
      const answer = await bridge.hook("system", { caller: caller(sessionID), parts: system, registered: roleOf(hello, agents.get(sessionID))?.prompt });
      if (answer) system.splice(0, system.length, ...answer.parts);
    },
    async "chat.params"({ sessionID, message }) {
      agents.set(sessionID, message.agent);
      const hidden = await bridge.hidden(caller(sessionID), offered);
      message.tools = { ...message.tools, ...Object.fromEntries([...hidden].map((name) => [name, false])) };
    },
    async "tool.execute.before"({ sessionID, tool }, { args }) {
      const verdict = await bridge.verdict(caller(sessionID), tool, args);
      if (verdict.refusal) throw new Error(verdict.refusal);
      revise(args, verdict.arguments);
    },
    async "tool.execute.after"({ sessionID, tool, args }, result) {
      const { content } = result ?? {};
      const text = await bridge.advice(caller(sessionID), tool, args, textOf(content ?? result?.output), false);
      if (text && content) content.push({ type: "text", text });
      else if (text && result) result.output += `

${text}`;
    },
    async "experimental.session.compacting"({ sessionID }, { context }) {
      const text = (await bridge.hook("compaction", { caller: caller(sessionID) }))?.text;
      if (text) context.push(text);
    }
  };
}
var opencode1_default = { id: "rolebox", server };
export {
  opencode1_default as default
};
