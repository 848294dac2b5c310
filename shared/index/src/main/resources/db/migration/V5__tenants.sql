-- A tenant with no row has the weight 1.
create table tenant_weights (
    tenant text collate "C" primary key,
    weight integer not null
);

-- The requests that were refused for lack of room, kept for an hour.
create table refusals (
    tenant   text collate "C" not null,
    minute   timestamptz      not null,
    requests bigint           not null,
    primary key (tenant, minute)
);

-- Workers take waiting letters from each tenant's backlog in turn.
create index letters_backlogs on letters (lane, waits_for_model, coalesce(collection, ''), coalesce(tenant, ''), sent_at)
    where not dead and not superseded and leased_by is null and crashes < 2;

-- A row outlives its erasure, so that the writes which were sent until then, and are still queued, are dropped.
create table erased_tenants (
    sha256       bytea primary key,
    -- Null once all else of it is gone.
    tenant       text collate "C" unique,
    begun_at     timestamptz not null default now(),
    until_micros bigint      not null
);

create table erased_collections (
    name         text primary key,
    until_micros bigint not null
);

-- A deleted collection gives up its name at once, and keeps its row until its documents are gone.
alter table collections add column deleted_name text;

create function is_erasing(name text) returns boolean language sql stable parallel safe
return exists (select from erased_tenants where tenant = name);

-- Whether the name must not be recorded: it was erased, and has no documents again.
create function is_forgotten(name text) returns boolean language sql stable parallel safe
return exists (select from erased_tenants e
               where e.sha256 = sha256(convert_to(name, 'UTF8'))
                 and (e.tenant is not null
                      or not exists (select from collections c
                                     join documents d on d.collection_id = c.id and d.tenant = is_forgotten.name)));

-- The places, from 1, of the writes that an erasure covers. Until the caller's transaction ends, no erasure of their
-- tenants or collections can begin. A write that does not say when it was sent is as old as the oldest in the queues.
create function erased_among(collections text[], tenants text[], sent bigint[]) returns setof integer language plpgsql as $$
begin
    perform pg_advisory_xact_lock_shared(hashtextextended(name, 0))
    from (select 'collection ' || unnest(collections) union select 'tenant ' || unnest(tenants) order by 1) as names (name);
    return query
    select w.place::integer
    from unnest(collections, tenants, sent) with ordinality as w (collection, tenant, sent_at, place)
    where greatest((select until_micros from erased_collections where name = w.collection),
                   (select until_micros from erased_tenants where sha256 = sha256(convert_to(w.tenant, 'UTF8'))))
              >= coalesce(nullif(w.sent_at, 0), (select extract(epoch from min(caught_up_at)) * 1000000 from lanes));
end $$;
