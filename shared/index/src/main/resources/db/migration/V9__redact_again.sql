-- The detectors find personal data that those of format 1 missed, so stored documents are treated as after a stricter
-- setting: workers redact them again, and until then they are redacted on their way to a reader.
with redacting as (
    update collections set revision = revision + 1, settings_revision = settings_revision + 1
    where cardinality(redacted_kinds) > 0
    returning id)
insert into sweeps (generation_id, after_key)
select id, 0 from generations where collection_id in (table redacting) and not dropping
on conflict (generation_id) do update set after_key = 0;
