import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { onSessionEnd } from "../core/session.js";
import { action, adminForm } from "../ui/actions.js";
import { confirmed } from "../ui/confirm.js";
import { field, input, select } from "../ui/forms.js";
import { groupsField, groupsIn } from "../ui/groups.js";
import { loaded } from "../ui/loaded.js";
import { ago, badge, card, empty, foreign, notice, page, table, unseen } from "../ui/parts.js";

const LEAD = "A key acts in one tenant. Keys with observe or admin see them all, and need the tenant *.";
const ROLES = ["read, write", "read", "write", "observe", "observe, read", "admin"];

/** @typedef {{ id: string, key?: string, name: ?string, revoked_at: ?string }} Key */

/** @type {?Key} the one just made, whose secret goes when the operator leaves the page */
let created = null;

function forgetSecret() {
  created = null;
}

addEventListener("hashchange", forgetSecret);
onSessionEnd(forgetSecret);

/** @returns {Node} */
export function keysPage() {
  return page(
    { title: "Keys", lead: LEAD },
    card(
      { title: "New key" },
      adminForm(
        "Create the key",
        create,
        field("Name", input("name", null, { placeholder: "What it is for" })),
        field("Tenant", input("tenant", null, { required: true })),
        field("Roles", select("roles", ROLES[0], ROLES)),
        groupsField("", "any"),
      ),
      created && notice("good", "Copy it now. It is not shown again: ", h("code.secret", created.key)),
    ),
    card(
      { title: "All keys" },
      loaded(feed("/v1/keys"), ({ items }) => listing(items)),
    ),
  );
}

/** @param {Record<string, string>} fields */
async function create({ name, tenant, roles, groups }) {
  const named = groupsIn(groups);
  const body = {
    name: name.trim() || undefined,
    tenant: tenant.trim(),
    roles: roles.split(", "),
    groups: named.length > 0 ? named : undefined,
  };
  created = await call("POST", "/v1/keys", { body });
  return "The key is created.";
}

/** @param {Key[]} keys */
function listing(keys) {
  if (keys.length === 0) return empty("No keys", "The key in lastro.admin-key is a setting, and is not listed.");
  return table("Keys", keys.toReversed(), (key) => key.id, [
    { title: "Key", cell: (key) => [h("code", key.id), h("small", foreign(key.name))] },
    { title: "Tenant", cell: (key) => foreign(key.tenant) },
    { title: "Roles", cell: (key) => key.roles.join(", ") },
    { title: "Groups", cell: (key) => key.groups?.map((group) => badge(foreign(group))) ?? "any" },
    { title: "Created", numeric: true, cell: (key) => ago(key.created_at) },
    { title: unseen("Actions"), numeric: true, cell: (key) => (key.revoked_at ? badge("revoked") : revokeButton(key)) },
  ]);
}

/** @param {Key} key */
function revokeButton({ id, name }) {
  const revoke = async () => {
    const consequence = "Whatever uses it is refused within 2 seconds. This cannot be undone.";
    const question = `Revoke ${name ?? id}?`;
    if (!(await confirmed({ question, consequence, verb: "Revoke", danger: true }))) return null;
    await call("DELETE", `/v1/keys/${encodeURIComponent(id)}`);
    return `${name ?? id} is revoked.`;
  };
  return action("Revoke", revoke, { name: `Revoke ${name ?? id}`, kind: "danger" });
}
