import { call, collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { refresh } from "../core/feeds.js";
import { go, query } from "../core/route.js";
import { redraw } from "../core/screen.js";
import { may, onSessionEnd, session } from "../core/session.js";
import { badge, foreign } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

const MOST_FILES = 200;
const UPLOAD_TIMEOUT_MS = 30 * 60_000;
const TONES = { indexed: "good", unchanged: "good", failed: "bad", refused: "bad" };

/** @typedef {{ file: File, collection: string, tenant: string, outcome: string, notes: string[] }} Upload */

/** @type {Upload[]} */
let uploads = [];

onSessionEnd(() => {
  uploads = [];
});

/**
 * @param {string} collection
 * @param {string} shownTenant
 * @returns {Node | false}
 */
export function uploadArea(collection, shownTenant) {
  const ondrop = (event) => {
    event.preventDefault();
    const hasFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (hasFolder) toast("bad", "Drop files, not folders. The command lastro ingest takes a folder.");
    else send(collection, [...event.dataTransfer.files]);
  };
  const onchange = ({ target }) => {
    send(collection, [...target.files]);
    target.value = "";
  };
  const own = uploads.filter((upload) => upload.collection === collection && upload.tenant === shownTenant);
  return (
    may("admin") &&
    h(
      "div.drop",
      { "data-key": "drop", ondrop, ondragover: (event) => event.preventDefault() },
      h("label", { for: "files" }, "Drop files here, or choose them"),
      h("input", { id: "files", type: "file", multiple: true, onchange }),
      h("small", "They go to the tenant above. A file replaces the document of its name, and keeps that one's groups."),
      h("ul", { "aria-label": "Uploads", "aria-live": "polite" }, own.map(line)),
    )
  );
}

/** @param {Upload} upload */
function line({ file, outcome, notes }) {
  return h(
    "li",
    foreign(file.name),
    " ",
    badge(outcome, TONES[outcome] ?? "info"),
    notes.map((note) => h("small", foreign(note))),
  );
}

/**
 * @param {string} collection
 * @param {File[]} files
 */
async function send(collection, files) {
  const tenantField = document.getElementById("field-tenant");
  if (!tenantField.reportValidity()) return;
  if (files.length > MOST_FILES) {
    toast("bad", `Drop at most ${MOST_FILES} files at once. The command lastro ingest takes any number.`);
    return;
  }
  const tenant = tenantField.value;
  const batch = files.map((file) => ({ file, collection, tenant, outcome: "waiting", notes: [] }));
  uploads = [...uploads.filter((upload) => !(upload.outcome in TONES)), ...batch];
  go("collections", { name: collection, tenant });
  for (const upload of batch) {
    if (!session()) return;
    upload.outcome = "sending";
    redraw();
    Object.assign(upload, await put(upload).catch((error) => ({ outcome: "refused", notes: [error.message] })));
    refresh();
  }
}

/** @param {Upload} upload */
async function put({ file, collection, tenant }) {
  const path = collectionPath(collection);
  const { items } = await call("GET", `${path}/documents${query({ prefix: file.name, limit: 1 })}`, { tenant });
  const groups = items.find((item) => item.id === file.name && item.state !== "deleted")?.groups;
  const options = query({ wait: "20s", groups: groups && JSON.stringify(groups) });
  const request = { file, tenant, timeout: UPLOAD_TIMEOUT_MS };
  const receipt = await call("PUT", `${path}/files/${encodeURIComponent(file.name)}${options}`, request);
  const notes = [receipt.error, ...(receipt.warnings ?? [])].filter(Boolean).map((note) => note.message);
  return { outcome: receipt.outcome, notes };
}
