-- What WriteHistory keeps of a document beside the applied version. Times are microseconds since 1970.
alter table documents
    -- When the applied write was sent. Null for one that format 1 stored.
    add column sent_at           bigint,
    -- Writes that were sent up to this time are stale.
    add column ended_at          bigint,
    -- When upserts of each kind of version were sent, since then.
    add column first_numbered_at bigint,
    add column first_clocked_at  bigint,
    add column last_clocked_at   bigint,
    -- The writes that are known and not applied, without their content. The `pending_` columns show the latest.
    add column pending_writes    jsonb,
    -- Lists of groups, derived from those writes. A reader needs a group from every list.
    add column restrictions      jsonb;

comment on column documents.withheld_version is
    'No longer written. An API of 0.1 reads it, and goes on searching while it is being replaced.';

create function admits(restrictions jsonb, groups text[]) returns boolean
    language sql immutable parallel safe cost 10
    return not exists (select from jsonb_array_elements(restrictions) as allowed
                       where not jsonb_exists_any(allowed, coalesce(groups, '{}')));

alter table letters
    -- The write's place in its document's history. `sent_at` is for lag, and starts again with a replay.
    add column sent_micros bigint,
    -- Stale, unless a delete that was sent before it is still on its way. Neither dead nor waiting.
    add column superseded  boolean not null default false;

update letters
set sent_micros = greatest((extract(epoch from sent_at) * 1000000)::bigint,
                           case when version_kind = 'CLOCK' then version end),
    -- An empty fingerprint stands for content that could not be read.
    fingerprint = coalesce(fingerprint, case when stage = 'parse' then '' end);

alter table letters alter sent_micros set not null, drop column withholds;

create index on letters (last_failed_at) where superseded;

-- Format 1 made dead letters of these deletes, and went on serving the text.
update letters set dead = false
where dead and fingerprint is null and body is not null and code in ('version_conflict', 'version_kind_mismatch');

with known as (
         select d.key, l.version, l.version_kind as kind, l.sent_micros as sent_at,
                coalesce(l.fingerprint, '') as fingerprint, l.groups, case when l.dead then l.code end as error
         from letters l
         join collections c on c.name = l.collection
         join documents d on (d.collection_id, d.tenant, d.id) = (c.id, l.tenant, l.document_id)
         where l.version is not null and l.body is not null and l.code <> 'forbidden'),
     -- Of a write that is still queued, or whose letter was discarded, only the version is known.
     unlettered as (
         select key, pending_version, pending_kind, case when pending_kind = 'CLOCK' then pending_version else 0 end,
                '', null::text[], pending_error
         from documents d
         where pending_version is not null
           and not exists (select from known where (key, version) = (d.key, d.pending_version))
         union all
         select key, withheld_version, version_kind, case when version_kind = 'CLOCK' then withheld_version else 0 end,
                '', '{}', case when pending_version = withheld_version then pending_error end
         from documents d
         where withheld_version > version
           and not exists (select from known where (key, version) = (d.key, d.withheld_version))),
     histories as (
         select key,
                jsonb_agg(to_jsonb(w) - 'key') as writes,
                jsonb_agg(distinct to_jsonb(w.groups))
                    filter (where w.groups is not null and (w.groups @> d.groups) is not true) as restrictions,
                (array_agg(to_jsonb(w) order by w.sent_at desc))[1] as latest
         from (table known union all table unlettered) as w join documents d using (key)
         group by key)
update documents d
set pending_writes = h.writes,
    restrictions = case when d.fingerprint is not null then h.restrictions end,
    pending_version = (h.latest ->> 'version')::bigint,
    pending_kind = h.latest ->> 'kind',
    pending_error = h.latest ->> 'error'
from histories h
where h.key = d.key;

update documents set ended_at = version where version_kind = 'CLOCK' and fingerprint is null;

-- A search asks this of each candidate, and reads the document only if it is here.
drop index documents_key_idx;
create index documents_restricted on documents (key) where groups is not null or restrictions is not null;

-- The vectors of a large document, from when each is paid for until the document is committed. If a crash of the server
-- empties the table, they are embedded again.
create unlogged table staged_vectors (
    collection    text             not null,
    tenant        text collate "C" not null,
    document_id   text collate "C" not null,
    generation_id integer          not null,
    hash          uuid             not null,
    embedding     halfvec          not null,
    staged_at     timestamptz      not null default now(),
    primary key (collection, tenant, document_id, generation_id, hash)
);
