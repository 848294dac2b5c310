-- Events that are committed with their writes' outcomes, until the broker has confirmed them.
create table outcome_events (
    id           bigint generated always as identity primary key,
    tenant       text collate "C" not null,
    routing_key  text             not null,
    event        text             not null,
    attempts     integer          not null default 0,
    leased_until timestamptz      not null default '-infinity'
) with (fillfactor = 50);
