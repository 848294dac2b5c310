create table article (
    id       varchar(200) primary key,
    title    varchar(200)    not null,
    text     varchar(100000) not null,
    badge    varchar(20)     not null,
    write_id uuid
);

create index article_by_write on article (write_id);
