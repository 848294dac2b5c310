import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { duration, money, plural, short, whole } from "../core/format.js";
import { go, href } from "../core/route.js";
import { action } from "../ui/actions.js";
import { bar } from "../ui/bar.js";
import { confirmed } from "../ui/confirm.js";
import { field, form, input } from "../ui/forms.js";
import { loaded } from "../ui/loaded.js";
import { badge, card, empty, foreign, page, table, unseen } from "../ui/parts.js";

const LEAD =
  "Each gets an equal share of the fleet, unless it has a weight. Those with the most undone work come first.";
const POLL_MS = 5_000;
const MOST_SHOWN = 100;

/**
 * @typedef {object} Tenant an item of `/v1/tenants`
 * @property {string} tenant
 * @property {number} documents
 * @property {number} pending
 * @property {number} refusals
 * @property {boolean} erasing
 */

/**
 * @param {{ find?: string }} params
 * @returns {Node}
 */
export function tenantsPage({ find = "" }) {
  const filter = form(
    "form.inline",
    (fields) => go("tenants", fields),
    field("Name contains", input("find", find)),
    h("button", "Filter"),
  );
  const wanted = (item) => folded(item.tenant).includes(folded(find));
  return page(
    { title: "Tenants", lead: LEAD, actions: filter },
    card(
      { title: "All tenants", note: "Refusals in the last hour; cost in the last 30 days" },
      loaded(feed("/v1/tenants", { every: POLL_MS }), ({ items }) => listing(items.filter(wanted), find)),
    ),
  );
}

/** @param {string} name */
function folded(name) {
  return name.trim().normalize().toLowerCase();
}

/**
 * @param {Tenant[]} tenants
 * @param {string} find
 */
function listing(tenants, find) {
  if (tenants.length === 0) {
    return find
      ? empty("No tenant matches")
      : empty("No tenants yet", h("a", { href: href("collections") }, "Add documents to a collection"));
  }
  const busiest = tenants.toSorted(
    (one, other) => other.pending - one.pending || other.refusals - one.refusals || other.documents - one.documents,
  );
  const backlog = tenants.reduce((sum, item) => sum + item.pending, 0);
  return [
    table("Tenants", busiest.slice(0, MOST_SHOWN), (item) => item.tenant, columns(backlog)),
    tenants.length > MOST_SHOWN && h("p.muted", `The first ${MOST_SHOWN} of ${whole(tenants.length)} are shown.`),
  ];
}

/** @param {number} backlog of all the tenants */
function columns(backlog) {
  const letters = ({ tenant, dead_letters: count }) =>
    count > 0 ? h("a", { href: href("letters", { tenant }) }, whole(count)) : "0";
  const figure = (title, cell) => ({ title, numeric: true, cell });
  return [
    { title: "Tenant", cell: (item) => [h("b", foreign(item.tenant)), " ", item.erasing && badge("erasing", "warn")] },
    figure("Documents", (item) => [whole(item.documents), h("small", plural(item.passages, "passage"))]),
    { title: "Backlog", cell: (item) => h("div.measure", bar(item.pending / (backlog || 1)), whole(item.pending)) },
    figure("Lag", (item) => (item.pending > 0 ? duration(item.lag_seconds) : null)),
    figure("Refusals", (item) => (item.refusals > 0 ? badge(whole(item.refusals), "bad") : "0")),
    figure("Dead letters", letters),
    figure("Cost", (item) => [money(item.cost), h("small", `${short(item.tokens)} tokens`)]),
    figure("Weight", (item) => item.weight),
    figure(unseen("Actions"), eraseButton),
  ];
}

/** @param {Tenant} item */
function eraseButton({ tenant, documents, erasing }) {
  const erase = async () => {
    const consequence = `Its ${plural(documents, "document")}, queued writes, letters, traces and keys go for good, from every collection.`;
    if (!(await confirmed({ question: `Erase ${tenant}?`, consequence, verb: "Erase", danger: true }))) return null;
    await call("DELETE", `/v1/tenants/${encodeURIComponent(tenant)}`);
    return `Nothing of ${tenant} is served any more. It leaves the list once it is erased.`;
  };
  return action("Erase", erase, { name: `Erase ${tenant}`, kind: "danger", obstacle: erasing && "It is being erased" });
}
