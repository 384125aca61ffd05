-- Documents meet master data: translated bodies, feeds and announcements.

-- For an announcement, the record that it is about.
alter table document add column about uuid;
create index document_by_record on document (company_id, about) where about is not null;
create index document_held on document (company_id, number) where state = 'held';

alter table document_delivery
    -- Of the translated body, which the receiver gets in place of the original.
    add column translated_size integer,
    -- Whether the point's feeds take it, and not its application or its party.
    add column for_feed boolean not null default false,
    -- For one that is held, the codes that it waits for, and a digest of the flows as they were.
    add column awaited jsonb,
    add column flows_tag text,
    -- Whether one that is held is worth another try, or one for a feed has been read before.
    add column again boolean not null default false;
create index delivery_held on document_delivery (company_id, number) where state = 'held';
create index delivery_for_feed on document_delivery (company_id, number) where for_feed;

create table document_translation (
    company_id  integer not null,
    document_id uuid    not null,
    point_id    bigint  not null,
    body        bytea   not null,
    -- Each code as a line of its path, what it was and what it became.
    codes       jsonb   not null,
    primary key (company_id, document_id, point_id)
);
call compress_quickly('document_translation', 'body');
call isolate('document_translation');

-- Its id is that of its source, and its set-up is in its point's.
create table feed (
    company_id integer not null,
    id         integer not null,
    point_id   bigint  not null,
    document   text    not null,
    table_id   integer not null,
    primary key (company_id, id),
    foreign key (company_id, id) references source on delete cascade
);
call isolate('feed');

-- The last that a feed has read for one key. The origin is a digest of that key, and for an entity that no longer has the key, of both.
create table feed_mark (
    company_id integer not null,
    feed_id    integer not null,
    origin     uuid    not null,
    entity     text,
    version    text,
    deleted    boolean not null,
    -- The number of that document's delivery.
    position   bigint  not null,
    primary key (company_id, feed_id, origin)
);
call isolate('feed_mark');

-- Which records of a change set a source has changed, for the sources that are traced. Null stands for all of them.
alter table source add column traced boolean not null default false;
create table posted_change (
    company_id integer     not null,
    change_set bigint      not null,
    source_id  integer     not null,
    records    uuid[],
    -- The deliveries that they come from.
    posts      bigint[]    not null,
    at         timestamptz not null
);
create index posted_change_by_set on posted_change (company_id, change_set);
call isolate('posted_change');

-- Its set-up is in its point's.
create table announcement (
    company_id   integer not null references company,
    id           bigint generated always as identity,
    point_id     bigint  not null,
    document     text    not null,
    table_id     integer not null,
    log_position bigint  not null,
    -- The last variationID that it has given.
    variation    bigint  not null default 0,
    -- While all records are being sent, the id after which that goes on.
    load_after   uuid,
    primary key (company_id, id)
);
call isolate('announcement');
