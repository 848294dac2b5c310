-- Finds the few documents that a narrow filter keeps. Searches read the whole pending list, so it is kept short.
create index on documents using gin (metadata jsonb_path_ops) with (gin_pending_list_limit = 128) where metadata <> '{}';
