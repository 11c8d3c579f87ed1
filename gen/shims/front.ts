import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Operations } from "./api.ts";
import { carriedBinary } from "./carried.ts";

export type Request<Name extends keyof Operations> = Operations[Name]["request"];
export type Response<Name extends keyof Operations> = Operations[Name]["response"];

/** The first line that a front prints. */
interface Address {
  socketPath?: string;
  port?: number;
  token: string;
}

const startLimitMs = 15_000;

/** The front answered, and said no. */
export class Refusal extends Error {}

/** What `rolebox sync` wrote beside the package. Without it, the binary is the package's own, or the one on PATH. */
export function installation(): { binary: string; digest?: string } {
  try {
    return JSON.parse(readFileSync(new URL("../../installation.json", import.meta.url), "utf8"));
  } catch {
    return { binary: carriedBinary(new URL("../../bin/", import.meta.url)) ?? "rolebox" };
  }
}

/** One `rolebox bridge` process. */
export class Front {
  /** Aborted when the process is gone. */
  readonly life = new AbortController();
  private readonly idle = new Set<Socket>();

  private constructor(
    private readonly address: Address,
    readonly stop: () => void,
  ) {}

  static start(binary: string, args: string[]): Promise<Front> {
    return new Promise((resolve, reject) => {
      const child = spawn(binary, ["bridge", ...args], { windowsHide: true });
      const timer = setTimeout(() => child.kill("SIGKILL"), startLimitMs);
      let complaint = "";
      child.stderr.on("data", (text) => (complaint = (complaint + text).slice(-1000)));
      child.stdin.on("error", () => {});
      const fail = (error: unknown) => (clearTimeout(timer), reject(error));
      child.on("error", fail);
      child.on("close", () => fail(new Error(complaint.trim() || "it ended without an answer")));
      createInterface({ input: child.stdout }).once("line", (line) => {
        let address: Address;
        try {
          address = JSON.parse(line);
        } catch {
          return void child.kill("SIGKILL");
        }
        clearTimeout(timer);
        // A front ends with its standard input.
        const front = new Front(address, () => child.stdin.end());
        child.on("exit", () => {
          front.life.abort();
          if (address.socketPath) rmSync(address.socketPath, { force: true });
        });
        // The host must be able to exit while a front idles.
        for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Partial<Socket>).unref?.();
        resolve(front);
      });
    });
  }

  async post<Name extends keyof Operations>(name: Name, body: Request<Name>, signal?: AbortSignal): Promise<Response<Name>> {
    signal?.throwIfAborted();
    const json = JSON.stringify(body);
    const [socket = this.dial()] = this.idle;
    this.idle.delete(socket);
    // The host must be able to exit while a front idles.
    if (name !== "next_effect") socket.ref();
    const line = await exchange(socket, `${this.address.token} ${name} ${Buffer.byteLength(json)}\n${json}`, signal);
    socket.unref();
    this.idle.add(socket);
    const text = line.slice("200 ".length).trim();
    const answer = JSON.parse(text || "{}");
    if (!line.startsWith("2")) throw new Refusal(answer.message ?? text);
    return answer;
  }

  private dial(): Socket {
    const { socketPath, port } = this.address;
    const socket = socketPath ? connect(socketPath) : connect({ port: port!, host: "127.0.0.1", noDelay: true });
    // An error closes it, which fails its request.
    socket.on("error", () => {}).on("close", () => this.idle.delete(socket));
    socket.unref();
    return socket;
  }
}

/** Sends a request, and returns the line that answers it. Closing the socket cancels the request. */
function exchange(socket: Socket, request: string, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const abort = () => void socket.destroy();
    const finish = () => (socket.off("data", take).off("close", fail), signal?.removeEventListener("abort", abort));
    const fail = () => (finish(), reject(signal?.reason ?? new Error("the connection was closed")));
    const take = (chunk: Buffer) => {
      chunks.push(chunk);
      if (chunk.at(-1) === 0x0a) finish(), resolve(Buffer.concat(chunks).toString());
    };
    signal?.addEventListener("abort", abort);
    socket.on("data", take).on("close", fail).write(request);
  });
}
