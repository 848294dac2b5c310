// What to do about each cause of failure.

const SEND_AGAIN = "A replay would fail again: send a mended version, or discard it.";
const PASSING = "Every attempt failed while the dependency seemed well. A replay may succeed.";

const ADVICE = {
  encrypted: `The file needs a password. ${SEND_AGAIN}`,
  no_text: `The file has no text, or is a scan that OCR could not read. ${SEND_AGAIN}`,
  empty: `The file is empty. ${SEND_AGAIN}`,
  unsupported: `Lastro cannot read this format. ${SEND_AGAIN}`,
  unreadable: "The file is damaged, or took too long to parse. Send it again, or raise the timeout and replay.",
  file_missing: "The upload was never completed. Send the file again.",
  too_large: "It is over a limit. Split it, or raise the limit and replay.",
  malformed: `The message is not valid JSON of a write. ${SEND_AGAIN}`,
  invalid: `The message breaks a rule. ${SEND_AGAIN}`,
  unknown_schema: "The producer is newer than the workers. Upgrade them, then replay.",
  unknown_collection: "The collection does not exist. Create it, then replay.",
  version_conflict: "That version was applied with other content. Send it with a higher version.",
  version_kind_mismatch: "Writes with and without a version were mixed. Mend the producer and send it again.",
  forbidden: "The sender's key lacks the document's groups. Send it with a key that has them.",
  overdue: "Its deadline passed. A replay indexes it anyway.",
  model_rejected: "The provider refuses this text. Send a mended version, or mend the provider and replay.",
  model_timeout: PASSING,
  model_server_error: PASSING,
  model_malformed_reply: PASSING,
  database_error: PASSING,
  contention: PASSING,
  internal_error: "Look in the worker's log before you replay.",
  worker_crash: "Workers died while processing it. A replay may kill one again.",
};

export function adviceOn(code) {
  return ADVICE[code];
}
