-- The tables of Lastro's outbox. Times are the database's, in milliseconds since 1970.

-- Writes that are committed and not yet confirmed by the broker.
create table if not exists lastro_outbox (
    id           bigint auto_increment primary key,
    lane         varchar(4) not null,
    tenant       varchar(256) character set utf8mb4 collate utf8mb4_bin not null,
    message      longblob not null,
    bytes        integer not null,
    traceparent  varchar(55),
    added_at     bigint not null,
    leased_until bigint not null,
    index lastro_outbox_lane (lane, id)
);

-- Each document's last version, by a hash of its collection, tenant and id. A row outlives its document.
create table if not exists lastro_versions (
    document char(64) character set ascii primary key,
    version  bigint not null
);
