create extension if not exists vector;
create extension if not exists btree_gin;

-- A collection's row is its alias. It changes only under the collection's fence, and each change raises `revision`,
-- which is how a worker's commit learns that what it prepared is out of date.
create table collections (
    id                     integer generated always as identity primary key,
    name                   text    not null unique,
    language               text    not null,
    active_generation_id   integer,
    previous_generation_id integer,
    search_cache_seconds   integer not null,
    revision               integer not null,
    redacted_kinds         text[]  not null,
    exempt_fields          text[]  not null,
    -- Raised by the transaction that changes the catalog, so no late commit can slip past a cached copy.
    catalog_revision       integer not null,
    -- Raised only by settings that change what is stored for a document.
    settings_revision      integer not null
);

create table generations (
    id             integer generated always as identity primary key,
    collection_id  integer     not null references collections,
    model          text        not null,
    max_tokens     integer     not null,
    -- What answered under the model's name when a worker first used it. Null until then.
    model_identity text,
    probe          real[],
    built          boolean     not null,
    dropping       boolean     not null,
    created_at     timestamptz not null default now()
);

alter table collections
    add foreign key (active_generation_id) references generations,
    add foreign key (previous_generation_id) references generations;

-- The tables that every write touches have no foreign keys to the two above: each check would lock a parent row that
-- all workers share, and dropping a partition would have to lock the table it refers to.

-- The text search configurations in use, which are those that a query has to be analysed in.
create table generation_languages (
    generation_id integer not null,
    language      text    not null,
    primary key (generation_id, language)
);

create table documents (
    key               bigint generated always as identity primary key,
    collection_id     integer          not null,
    tenant            text collate "C" not null,
    id                text collate "C" not null,

    -- The highest write applied, if any. A tombstone has a version and no fingerprint.
    version           bigint,
    version_kind      text check (version_kind in ('NUMBERED', 'CLOCK')),
    fingerprint       text,
    settings_revision integer,
    content_sha256    text,
    title             text,
    url               text,
    metadata          jsonb            not null default '{}',
    groups            text[],
    language          text,
    source            text,
    redactions        jsonb            not null default '{}',

    -- Search leaves the document out until this version, which changes who may see it, or a later one is applied.
    withheld_version  bigint           not null default 0,

    -- The latest write that is known but not applied: queued, or failed with `pending_error`.
    pending_version   bigint,
    pending_kind      text check (pending_kind in ('NUMBERED', 'CLOCK')),
    pending_error     text,

    updated_at        timestamptz      not null default now(),
    unique (collection_id, tenant, id)
) with (fillfactor = 80);

-- A search asks this of each candidate, and reads the document only if it is here.
create index on documents (key) where groups is not null or withheld_version > 0;

-- What the document itself brought, redacted. `documents` has the same fields with the catalog's filled in, and is kept
-- narrow because every search reads it.
create table document_texts (
    document_key bigint primary key references documents on delete cascade,
    title        text,
    file_title   text,
    url          text,
    metadata     jsonb not null,
    text         text  not null
);

create table catalog_sources (
    collection_id integer not null references collections,
    name          text    not null,
    url_template  text,
    language      text,
    metadata      jsonb   not null,
    primary key (collection_id, name)
);

create table catalog_entries (
    collection_id integer          not null,
    document_id   text collate "C" not null,
    -- '*' for the document with this id in every tenant.
    tenant        text collate "C" not null,
    source        text,
    title         text,
    metadata      jsonb            not null,
    primary key (collection_id, document_id, tenant)
);

-- One partition a generation, each with an HNSW index of its model's dimensions. Groups and metadata stay on the
-- document, so that changing them rewrites one row and holds in every generation at once.
create table passages (
    generation_id integer          not null,
    tenant        text collate "C" not null,
    id            bigserial,
    document_key  bigint           not null,
    hash          uuid             not null,
    start_point   integer          not null,
    end_point     integer          not null,
    page          integer,
    heading       text,
    tokens        integer          not null,
    language      text             not null,
    words         integer          not null,
    embedding     halfvec          not null,
    lexemes       tsvector         not null,
    text          text             not null,
    primary key (tenant, id, generation_id)
) partition by list (generation_id);

create index on passages (document_key);
create index on passages (tenant, hash);
-- Every search reads the whole pending list, so it is kept well under the default of 4 MB.
create index on passages using gin (tenant, lexemes) with (gin_pending_list_limit = 512);

-- A document whose passages in a generation have yet to be made from its stored text.
create table debts (
    generation_id integer     not null,
    document_key  bigint      not null,
    due_at        timestamptz not null default now(),
    -- Whether it comes from a sweep, and not from a write that the generation missed.
    swept         boolean     not null default false,
    failures      integer     not null default 0,
    error         text,
    primary key (document_key, generation_id)
);

create index on debts (generation_id, due_at);

-- All the collection's documents after this key are owed too, and have yet to be listed in `debts`.
create table sweeps (
    generation_id integer primary key references generations on delete cascade,
    after_key     bigint not null
);

-- While a switch waits for a generation to catch up, workers put it before their own pace.
create table awaited_generations (
    generation_id integer primary key references generations on delete cascade,
    until         timestamptz not null
);

create table golden_sets (
    collection_id integer primary key references collections,
    golden        jsonb not null
);

create table gate_verdicts (
    generation_id integer primary key references generations on delete cascade,
    verdict       jsonb not null
);

create table receipts (
    write_id      uuid primary key,
    collection_id integer     not null,
    tenant        text        not null,
    document_id   text        not null,
    version       bigint      not null,
    outcome       text        not null,
    error_code    text,
    error_message text,
    passages      integer     not null default 0,
    embedded      integer     not null default 0,
    reused        integer     not null default 0,
    tokens        bigint      not null default 0,
    saved_tokens  bigint      not null default 0,
    cost          numeric     not null default 0,
    created_at    timestamptz not null default now()
);

create index on receipts (created_at);

-- Messages taken off the broker: dead ones need an operator, waiting ones are tried again by the workers.
create table letters (
    id              bigint generated always as identity primary key,
    -- A message that is delivered again finds its own letter.
    body_sha256     text             not null unique,
    dead            boolean          not null,
    lane            text             not null,
    sent_at         timestamptz      not null,
    -- From the message's header, so that a later try joins the trace of the first.
    traceparent     text,

    -- As much as could be read of the message.
    collection      text,
    tenant          text collate "C",
    document_id     text collate "C",
    version         bigint,
    version_kind    text,
    fingerprint     text,
    write_id        uuid,
    -- The groups that the write would leave, for a write that may withhold its document.
    groups          text[],
    withholds       boolean          not null,

    stage           text             not null,
    code            text             not null,
    reason          text             not null,
    preview         text,
    attempts        integer          not null,
    first_failed_at timestamptz      not null default now(),
    last_failed_at  timestamptz      not null default now(),

    waits_for_model boolean          not null,
    replayed        boolean          not null default false,
    -- How often a worker has died holding it. From 1 on, it is tried with nothing else in the process.
    crashes         integer          not null,
    leased_by       text,

    -- Its file in the spool, if it has one there.
    spool_id        uuid,
    size            integer          not null,
    -- Null if the document was deleted at this very version.
    body            bytea
);

create index on letters (collection, tenant, document_id);
create index on letters (lane, sent_at) where not dead;
create index on letters (leased_by) where leased_by is not null;

-- Outlives its letter, since it is also the record of who discarded one.
create table letter_events (
    id        bigint generated always as identity primary key,
    letter_id bigint      not null,
    at        timestamptz not null default now(),
    event     text        not null check (event in ('failed', 'replayed', 'discarded', 'downloaded')),
    code      text,
    reason    text,
    key_id    text
);

create index on letter_events (letter_id);

-- Files too large for a message.
create table spooled_files (
    id           uuid primary key default gen_random_uuid(),
    collection   text             not null,
    tenant       text collate "C" not null,
    document_id  text collate "C" not null,
    -- Null until the broker has confirmed the write.
    version      bigint,
    version_kind text,
    -- Until then, as much as was reserved.
    size         bigint           not null,
    touched_at   timestamptz      not null default now()
);

create index on spooled_files (collection, tenant, document_id);

create table spooled_chunks (
    file_id uuid    not null references spooled_files on delete cascade,
    start   integer not null,
    bytes   bytea   not null,
    primary key (file_id, start)
);

-- Most large files are compressed already.
alter table spooled_chunks alter bytes set storage external;

create index on letters (spool_id) where spool_id is not null;

-- A letter ends in many ways: applied, overtaken, discarded, purged. In each of them its file goes with it.
create function release_spooled_file() returns trigger language plpgsql as $$
begin
    delete from spooled_files where id = old.spool_id and not exists (select from letters where spool_id = old.spool_id);
    return null;
end
$$;

create trigger release_spooled_file after delete on letters
    for each row when (old.spool_id is not null) execute function release_spooled_file();

create table api_keys (
    id            text primary key,
    secret_sha256 text        not null unique,
    name          text,
    tenant        text        not null,
    roles         text[]      not null,
    groups        text[],
    rate_limit    integer,
    created_at    timestamptz not null,
    revoked_at    timestamptz
);

create table lanes (
    name         text primary key,
    paused       boolean     not null default false,
    -- Nothing still in the queue was sent before this time.
    caught_up_at timestamptz not null default now()
);

insert into lanes (name) values ('live'), ('bulk');

create table workers (
    id         text primary key,
    started_at timestamptz not null default now(),
    seen_at    timestamptz not null default now(),
    report     jsonb       not null
);

-- What the whole fleet may send to a remote model, and when.
create table model_budgets (
    model         text primary key,
    held_until    timestamptz not null default '-infinity',
    -- The time by which the requests made so far will have been paid for at the configured rates.
    reserved_until timestamptz not null default '-infinity'
);

create table cached_answers (
    key           text primary key,
    collection_id integer     not null,
    tenant        text        not null,
    -- The documents that were in the prompt. Deleting any of them deletes the answer.
    document_keys bigint[]    not null,
    reply         jsonb       not null,
    created_at    timestamptz not null default now(),

    -- Null unless the semantic cache is on. Questions with one `context` differ in nothing but their wording.
    context       text,
    question      text,
    embedding     halfvec
);

-- Every delete of a document reads this index, which a pending list would slow.
create index on cached_answers using gin (document_keys) with (fastupdate = off);
create index on cached_answers (context) where context is not null;
create index on cached_answers (created_at);

-- The answers that some API process is writing, which the others wait for. Losing one costs a model call.
create unlogged table answer_leases (
    key   text primary key,
    until timestamptz not null
);

-- A row turns a collection's semantic cache on, for as long as this embedding model is the active one.
create table semantic_thresholds (
    collection_id  integer primary key references collections,
    model_identity text             not null,
    threshold      double precision not null,
    measured_at    timestamptz      not null default now()
);

-- Each process adds its own sums once a second, outside any request's or document's transaction.
create table costs (
    day           date    not null,
    kind          text    not null check (kind in ('query', 'indexing')),
    tenant        text    not null,
    collection    text    not null,
    model         text    not null,
    input_tokens  bigint  not null,
    output_tokens bigint  not null,
    cost          numeric not null,
    saved_tokens  bigint  not null,
    saved_cost    numeric not null,
    primary key (day, kind, tenant, collection, model)
) with (fillfactor = 70);

create table traces (
    number     bigint generated always as identity primary key,
    -- Not unique: a caller may make any number of requests within one trace.
    id         text        not null,
    at         timestamptz not null,
    kind       text        not null,
    tenant     text        not null,
    collection text        not null,
    status     text        not null,
    cache      text        not null,
    detail     jsonb       not null
);

create index on traces (at);
create index on traces (id, number);
