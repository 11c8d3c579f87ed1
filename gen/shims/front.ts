import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import type { Socket } from "node:net";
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
  private readonly connections = new Agent({ keepAlive: true });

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
          front.connections.destroy();
          if (address.socketPath) rmSync(address.socketPath, { force: true });
        });
        // The host must be able to exit while a front idles.
        for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Partial<Socket>).unref?.();
        resolve(front);
      });
    });
  }

  post<Name extends keyof Operations>(name: Name, body: Request<Name>, signal?: AbortSignal): Promise<Response<Name>> {
    const { socketPath, port, token } = this.address;
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const options = { socketPath, port, host: "127.0.0.1", method: "POST", path: `/${name}`, headers, agent: this.connections };
      const outgoing = request(options, (incoming) => {
        let text = "";
        incoming.setEncoding("utf8");
        incoming.on("data", (chunk) => (text += chunk));
        incoming.on("error", reject);
        incoming.on("end", () => {
          signal?.removeEventListener("abort", abort);
          try {
            const answer = JSON.parse(text || "{}");
            if (incoming.statusCode! < 300) resolve(answer);
            else reject(new Refusal(answer.message ?? text));
          } catch (error) {
            reject(error);
          }
        });
      });
      // The request's own `signal` option follows the whole stream, which a small call notices.
      const abort = () => (reject(signal?.reason), outgoing.destroy());
      signal?.addEventListener("abort", abort, { once: true });
      outgoing.on("error", reject);
      if (name === "next_effect") outgoing.on("socket", (socket: Partial<Socket>) => socket.unref?.());
      outgoing.end(JSON.stringify(body));
    });
  }
}
