import { readEvents } from "./events.js";
import { endSession, session } from "./session.js";

const ACTION_TIMEOUT_MS = 120_000;

/** The `Date` header has whole seconds, so a smaller difference says nothing about the clocks. */
const SKEW_WORTH_CORRECTING_MS = 5_000;

let skew = 0;

/** A problem document, or with the code `unreachable` the lack of one. */
export class ApiError extends Error {
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** The time by the API's clock, which is the one that dates everything shown. */
export function serverNow() {
  return Date.now() + skew;
}

export function collectionPath(name) {
  return `/v1/collections/${encodeURIComponent(name)}`;
}

/** Returns the reply's JSON, or with `blob` its bytes. Throws an `ApiError`. */
export async function call(method, path, { body, file, tenant, key, blob, onEvent, timeout = ACTION_TIMEOUT_MS } = {}) {
  const headers = { Authorization: `Bearer ${key ?? session()?.key}` };
  if (tenant) headers["Lastro-Tenant"] = encodeURIComponent(tenant);
  if (onEvent) headers.Accept = "text/event-stream";
  const request = { method, headers, body: file ?? JSON.stringify(body), cache: "no-store" };
  let response, content;
  try {
    response = await fetch(path, { ...request, signal: AbortSignal.timeout(timeout) });
    if (onEvent && response.ok) content = await readEvents(response, onEvent);
    else content = await (blob && response.ok ? response.blob() : response.text());
  } catch (error) {
    throw unreachable(error.name === "TimeoutError" ? "The API did not answer in time" : "The API cannot be reached");
  }
  const difference = Date.parse(response.headers.get("Date")) - Date.now();
  skew = Math.abs(difference) > SKEW_WORTH_CORRECTING_MS ? difference : 0;
  if (response.status === 204 || (response.status === 202 && !content) || content instanceof Blob) return content;
  const reply = parse(content);
  if (response.ok && reply && !(onEvent && reply.code)) return reply;
  if (!reply?.code) throw unreachable(`Something in front of the API answered with HTTP ${response.status}`);
  if (reply.code === "unauthorized" && !key) endSession("You were signed out: the key is unknown or has been revoked.");
  throw new ApiError(reply);
}

function unreachable(detail) {
  return new ApiError({ code: "unreachable", detail });
}

/** Null if it is not JSON. */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
