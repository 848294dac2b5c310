alter table collections
    -- Addresses, numbers and domains that redaction keeps.
    add column allowed_values   text[]  not null default '{}',
    -- Whether role mailboxes and toll-free numbers are redacted too.
    add column strict_redaction boolean not null default false,
    -- Whether speaker notes and review comments are a file's text.
    add column notes            boolean not null default false;

alter table documents
    -- The revision of the extractor that was current at its last write. A file with a lower one is extracted again when
    -- it is sent again. It is 0 for a file whose scanned pages may be read another time.
    add column extractor integer not null default 0,
    -- What was left unread of its file.
    add column warnings  jsonb;

alter table receipts add column warnings jsonb;
