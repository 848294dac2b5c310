-- Each change to a passage leaves a row here, so that writers share no row. A worker moves the sums to corpus_sizes.
create table passage_changes (
    generation_id integer          not null,
    tenant        text collate "C" not null,
    language      text             not null,
    passages      integer          not null,
    words         integer          not null
);
create index on passage_changes (generation_id, tenant);

create table corpus_sizes (
    generation_id integer          not null references generations on delete cascade,
    tenant        text collate "C" not null,
    language      text             not null,
    passages      bigint           not null,
    words         bigint           not null,
    -- Only ever rises, so that a count of terms can tell how far behind it is.
    changes       bigint           not null,
    primary key (generation_id, tenant, language)
);

create view current_corpus_sizes as
select generation_id, tenant, language, passages, words, changes from corpus_sizes
union all
select generation_id, tenant, language, passages, words, 1 from passage_changes;

create function record_passage_change() returns trigger language plpgsql as $$
begin
    if tg_op <> 'INSERT' then
        insert into passage_changes values (old.generation_id, old.tenant, old.language, -1, -old.words);
    end if;
    if tg_op <> 'DELETE' then
        insert into passage_changes values (new.generation_id, new.tenant, new.language, 1, new.words);
    end if;
    return null;
end $$;

create trigger record_passage_change after insert or delete or update of lexemes on passages
    for each row execute function record_passage_change();

-- In how many of a tenant's passages each term stands. A term that stands in only one is left out.
create table term_frequencies (
    generation_id integer          not null references generations on delete cascade,
    tenant        text collate "C" not null,
    term          text collate "C" not null,
    passages      integer          not null,
    primary key (generation_id, tenant, term)
);

-- When each tenant's terms were counted, and its size at that moment.
create table term_counts (
    generation_id integer          not null references generations on delete cascade,
    tenant        text collate "C" not null,
    passages      bigint           not null,
    changes       bigint           not null,
    counted_at    timestamptz      not null,
    took          interval         not null,
    primary key (generation_id, tenant)
);

-- The passages whose terms are still those of an earlier analyser: the ids above after_id, up to last_id.
create table reanalyses (
    generation_id integer          not null references generations on delete cascade,
    tenant        text collate "C" not null,
    after_id      bigint           not null,
    last_id       bigint           not null,
    primary key (generation_id, tenant)
);

with stored as (
         select generation_id, tenant, language, count(*) as passages, sum(words) as words, max(id) as last_id
         from passages group by generation_id, tenant, language),
     sizes as (
         insert into corpus_sizes select generation_id, tenant, language, passages, words, passages from stored)
insert into reanalyses select generation_id, tenant, 0, max(last_id) from stored group by generation_id, tenant;

comment on table generation_languages is 'Read only by an API of 0.1.0, while it is being replaced.';

-- The instant of an RFC 3339 timestamp, and null for any other text.
create function instant_of(value text) returns timestamptz language sql stable parallel safe
return case when value ~ '^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$'
            then case when pg_input_is_valid(value, 'timestamptz') then value::timestamptz end end;
