// A message is JSON, a newline and a body of bytes. It travels as lines of `mbr:LEFT:BASE64`, where
// LEFT counts the bytes from this frame to the message's end. Lines of text, because `srun` passes
// output on a line at a time, and because a login banner is then just a line to skip. This framing
// and the `hello` message never change, so that any two versions can tell that they differ.

import { Buffer } from "node:buffer";
import { concat } from "@std/bytes/concat";
import { encode } from "../../source/utf8.ts";

const FRAME_BYTES = 48 * 1024;
const LONGEST_LINE = 2 ** 20;
const MOST_NOISE = 2 ** 20;
const FRAME_START = /mbr:(\d+):/;

/** The other end sent something that is not this protocol. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

export interface Received<Message> {
  readonly message: Message;
  readonly body: Uint8Array;
}

export function* framesOf(message: object, body: readonly Uint8Array[]): Generator<Uint8Array> {
  const bytes = concat([encode(`${JSON.stringify(message)}\n`), ...body]);
  for (let at = 0; at < bytes.length; at += FRAME_BYTES) {
    const part = Buffer.from(bytes.subarray(at, at + FRAME_BYTES));
    yield encode(`mbr:${bytes.length - at}:${part.toString("base64")}\n`);
  }
}

/** Sends messages in order. Failures are left to the reading side, which sees the stream end. */
export class MessageWriter<Message extends object> {
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  #sent: Promise<void> = Promise.resolve();
  broken = false;

  constructor(stream: WritableStream<Uint8Array>, private readonly count?: (n: number) => void) {
    this.#writer = stream.getWriter();
  }

  send(message: Message, body: readonly Uint8Array[] = []): Promise<void> {
    return this.#sent = this.#sent.then(async () => {
      for (const frame of framesOf(message, body)) {
        await this.#writer.write(frame);
        this.count?.(frame.length);
      }
    }).catch(() => void (this.broken = true));
  }

  /** Closes the stream without sending what still waits. */
  close(): Promise<void> {
    return this.#writer.close().catch(() => {});
  }
}

export interface ReadOptions {
  readonly messageLimit: number;
  /** Gets each line that is no frame. */
  readonly onNoise?: (line: string) => void;
  readonly onData?: () => void;
}

export async function* readMessages<Message>(
  stream: AsyncIterable<Uint8Array>,
  { messageLimit, onNoise, onData }: ReadOptions,
): AsyncGenerator<Received<Message>> {
  let parts: Uint8Array[] = [];
  let awaited = 0;
  let noise = 0;
  for await (const line of readLines(stream, onData)) {
    const start = FRAME_START.exec(line);
    if (!start) {
      onNoise?.(line);
      noise += line.length + 1;
      if (noise > MOST_NOISE) throw new ProtocolError("over 1 MiB of text that is not frames");
      continue;
    }
    noise = 0;
    const left = Number(start[1]);
    if (left > messageLimit) {
      throw new ProtocolError(`an oversized frame: ${left} bytes, over the limit ${messageLimit}`);
    }
    const text = line.slice(start.index + start[0].length).trimEnd();
    const part = Buffer.from(text, "base64");
    const whole = part.length === Math.min(left, FRAME_BYTES) &&
      text.length === 4 * Math.ceil(part.length / 3);
    if (!whole || awaited && left !== awaited) throw new ProtocolError("a truncated frame");
    parts.push(part);
    awaited = left - part.length;
    if (awaited) continue;
    const received = parseMessage<Message>(concat(parts));
    parts = [];
    yield received;
  }
  if (awaited) throw new ProtocolError("a truncated frame");
}

async function* readLines(stream: AsyncIterable<Uint8Array>, onData?: () => void) {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of stream) {
    onData?.();
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    yield* lines;
    if (unfinished.length > LONGEST_LINE) {
      throw new ProtocolError("an oversized frame: a line of over 1 MiB");
    }
  }
  if (unfinished) yield unfinished;
}

function parseMessage<Message>(bytes: Uint8Array): Received<Message> {
  const end = bytes.indexOf(10);
  try {
    const message = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    if (typeof message.type === "string") return { message, body: bytes.subarray(end + 1) };
  } catch {
    // Reported below, like JSON of the wrong shape.
  }
  throw new ProtocolError("a frame that holds no message");
}
