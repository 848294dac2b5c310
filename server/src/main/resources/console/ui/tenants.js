import { collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { field, input } from "./forms.js";

const DEFAULT_TENANT = "default";
const MOST_SUGGESTED = 200;
const POLL_MS = 10_000;

export function tenantField(collection, tenant) {
  const options = tenantsOf(collection).map((value) => h("option", { value }));
  return [
    field("Tenant", input("tenant", tenant, { required: true, list: "tenants" })),
    h("datalist", { id: "tenants" }, options),
  ];
}

/** The one to start with, when the address names none. */
export function likelyTenant(collection) {
  const tenants = tenantsOf(collection);
  return tenants.length === 0 || tenants.includes(DEFAULT_TENANT) ? DEFAULT_TENANT : tenants[0];
}

/** False until that is known. */
export function hasNoDocuments(collection, tenant) {
  return withDocuments(collection)?.includes(tenant) === false;
}

function tenantsOf(collection) {
  return withDocuments(collection)?.slice(0, MOST_SUGGESTED) ?? [];
}

function withDocuments(collection) {
  return feed(`${collectionPath(collection)}/tenants`, { every: POLL_MS })
    .data?.items.filter((item) => !item.erasing && item.documents + item.pending + item.dead_letters > 0)
    .map((item) => item.tenant);
}
