import { call, collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { go } from "../core/route.js";
import { redraw } from "../core/screen.js";
import { may, onSessionEnd } from "../core/session.js";
import { field, form, input, select } from "../ui/forms.js";
import { groupsField, groupsIn } from "../ui/groups.js";
import { badge, card, empty, foreign, notice, page } from "../ui/parts.js";
import { likelyTenant, tenantField } from "../ui/tenants.js";
import { answerCards } from "./answer.js";
import { replyAfter } from "./claims.js";
import { hitsCard } from "./hits.js";
import { traceCard } from "./trace.js";

const LEAD = "Search and ask as a tenant would. Requests are real: they are traced, cached and charged to that tenant.";
const NEEDS_READ = "Searching reads a tenant's text, which needs the role read or admin. This key only observes.";

/** The last request's `fields`, with its `reply` or `error`. The question stays out of the address and its history. */
let last = { fields: {} };

export function forgetRequest() {
  last = { fields: {} };
}

onSessionEnd(forgetRequest);

export function tryPage(params) {
  const isElsewhere = ["collection", "tenant"].some((part) => params[part] !== last.fields[part]);
  if (last.fields.kind && (params.collection || params.tenant) && isElsewhere) last = { fields: { text: last.fields.text } };
  const fields = { collection: "default", ...last.fields, ...params };
  return page(
    { title: "Try it", lead: LEAD },
    card({ title: "Request" }, !may("read") && notice("info", NEEDS_READ), requestForm(fields)),
    h(
      "div",
      { "aria-live": "polite" },
      last.error && notice("bad", `${last.error.message}.`),
      last.pending && h("p.loading", "Waiting for the reply…"),
    ),
    last.reply && results(last),
    !last.fields.kind &&
      empty("Nothing asked yet", "Search ranks passages. Ask answers from them with citations, or says why it cannot."),
  );
}

function requestForm(fields) {
  const { collection, tenant = likelyTenant(collection), text, groups, mode = "hybrid", k = 5, filter } = fields;
  const names = feed("/v1/collections").data?.items.map(({ name }) => name) ?? [];
  const disabled = !may("read");
  const button = (selector, value, label) =>
    h(selector, { name: "kind", value, disabled, title: disabled && NEEDS_READ }, label);
  return form(
    "form.flow",
    send,
    h(
      "div.inline.question",
      field("Query or question", input("text", text, { required: true, placeholder: "How long do refunds take?" })),
      button("button.primary", "search", "Search"),
      button("button", "answers", "Ask"),
    ),
    h(
      "div.inline",
      { onchange: dropResultsIfRescoped },
      field("Collection", select("collection", collection, [...new Set([collection, ...names])].sort())),
      tenantField(collection, tenant),
      groupsField(groups, "none"),
      field("Search mode", select("mode", mode, ["hybrid", "vector", "keyword"])),
      field("Passages", input("k", k, { type: "number", min: 1, max: 50, required: true })),
      field("Metadata filter", input("filter", filter, { placeholder: '{"team": "legal"}' })),
    ),
    searchOptions(fields),
  );
}

function dropResultsIfRescoped({ target }) {
  if (["collection", "tenant", "groups"].includes(target.name) && target.value !== last.fields[target.name]) {
    last = { fields: last.fields };
    redraw();
  }
}

function searchOptions({ collapse = "passage", offset = 0, neighbours = 0, least = 0 }) {
  return h(
    "div.inline",
    field("One hit for each", select("collapse", collapse, ["passage", "document"])),
    field("Skip", input("offset", offset, { type: "number", min: 0, max: 999, required: true })),
    field("Neighbours", input("neighbours", neighbours, { type: "number", min: 0, max: 3, required: true })),
    field("Least relevance", input("least", least, { type: "number", min: 0, max: 1, step: "any", required: true })),
  );
}

async function send(fields) {
  const { kind, collection, tenant } = fields;
  const attempt = { fields, pending: true };
  last = attempt;
  go("try", { collection, tenant });
  redraw();
  const onEvent = (name, data) => {
    attempt.reply = replyAfter(attempt.reply, name, data);
    redraw();
  };
  try {
    const request = { body: bodyOf(fields), tenant, onEvent: kind === "answers" && onEvent };
    attempt.reply = await call("POST", `${collectionPath(collection)}/${kind}`, request);
  } catch (error) {
    attempt.reply = undefined;
    attempt.error = error;
  }
  attempt.pending = false;
  redraw();
}

function bodyOf({ kind, text, groups, mode, k, filter, collapse, offset, neighbours, least }) {
  const common = {
    k: Number(k),
    groups: groupsIn(groups),
    filter: filter.trim() ? parseFilter(filter) : undefined,
  };
  const options = {
    collapse: collapse === "document" ? collapse : undefined,
    offset: Number(offset),
    neighbours: Number(neighbours),
    min_relevance: Number(least),
    highlight: true,
  };
  return kind === "search" ? { query: text, mode, ...common, ...options } : { question: text, ...common };
}

/** Numbers are sent as typed, where the browser can do that: a long id would otherwise be rounded. */
function parseFilter(text) {
  try {
    return JSON.parse(text, (_, value, context) =>
      typeof value === "number" && context ? JSON.rawJSON(context.source) : value,
    );
  } catch (error) {
    throw new Error(`The filter is not JSON: ${error.message}`);
  }
}

function results({ fields, reply, pending }) {
  const found = fields.kind === "search" ? hitsCard(reply, fields) : answerCards(reply, fields);
  const groups = groupsIn(fields.groups).map((group) => badge(foreign(group)));
  const scope = h(
    "p.muted",
    ["In ", h("b", fields.collection), " as ", h("b", foreign(fields.tenant))],
    groups.length > 0 ? [", with the groups ", groups] : ", with no groups",
    fields.filter.trim() && [", filtered by ", h("code", foreign(fields.filter))],
  );
  return [
    scope,
    h("div.columns", { "data-key": reply.trace_id }, h("div.flow", found), !pending && traceCard(reply.trace_id)),
  ];
}
