import { collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { go, href, query } from "../core/route.js";
import { field, form, input, select } from "../ui/forms.js";
import { loaded } from "../ui/loaded.js";
import { pager } from "../ui/pager.js";
import { ago, badge, card, empty, foreign, table } from "../ui/parts.js";
import { likelyTenant, tenantField } from "../ui/tenants.js";
import { uploadArea } from "./upload.js";

const PAGE_SIZE = 20;
const POLL_MS = 10_000;
const TONES = { indexed: "good", queued: "info", failed: "bad", deleted: null };

export function documentBadge({ state }) {
  return badge(state, TONES[state]);
}

/** An id is kept as it was sent, and the same accent can be written in two ways. */
function spellingsOf(typed) {
  return [...new Set([typed, typed.trim(), typed.trim().normalize("NFC"), typed.trim().normalize("NFD")])];
}

export function documentsCard(params) {
  const { name, tenant = likelyTenant(name), prefix, state = "", cursor } = params;
  const listing = (start) =>
    feed(`${collectionPath(name)}/documents${query({ prefix: start, state, cursor, limit: PAGE_SIZE })}`, {
      tenant,
      every: POLL_MS,
    });
  const listings = spellingsOf(prefix ?? "").map(listing);
  const found = listings.find((one) => one.data?.items.length !== 0) ?? listings[0];
  const none =
    prefix || state
      ? empty("No document matches", "Each tenant has its own documents, so check the tenant too.")
      : empty("This tenant has no documents here", "Drop files above, or run ", h("code", "lastro ingest FOLDER"), ".");
  const link = ({ id }) => h("a", { href: href("collections", { ...params, tenant, document: id }) }, foreign(id));
  const columns = [
    { title: "Document", cell: (document) => [link(document), h("small", foreign(document.title))] },
    { title: "State", cell: (document) => [documentBadge(document), document.warnings.length > 0 && h("small", "Partly read")] },
    { title: "Version", numeric: true, cell: (document) => document.version },
    { title: "Passages", numeric: true, cell: (document) => document.passages },
    { title: "Updated", numeric: true, cell: (document) => ago(document.updated_at) },
  ];
  return card(
    { title: "Documents" },
    form(
      "form.inline",
      (fields) => go("collections", { name, ...fields }),
      tenantField(name, tenant),
      field("Id, or its start", input("prefix", prefix)),
      field("State", select("state", state, ["", ...Object.keys(TONES)])),
      h("button", "Look up"),
    ),
    uploadArea(name, tenant),
    loaded(found, ({ items, next_cursor: next }) => [
      items.length === 0 ? none : table("Documents", items, (document) => document.id, columns),
      pager("collections", { ...params, tenant }, "cursor", next),
    ]),
  );
}
