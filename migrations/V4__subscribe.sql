-- What arrives from outside: inboxes, held records and subscriptions.

create table intake (
    company_id integer not null,
    source_id  integer not null,
    policy     jsonb   not null,
    -- Counts the loads begun; records and held offers remember the one in which they were last named.
    load       bigint  not null default 0,
    primary key (company_id, source_id),
    foreign key (company_id, source_id) references source on delete cascade
);
call isolate('intake');

create table inbox_message (
    company_id    integer     not null,
    source_id     integer     not null,
    -- The order of arrival. The publisher's number can go back, when it is restored.
    position      bigint      not null,
    number        bigint      not null,
    id            uuid        not null,
    created_at    timestamptz not null,
    opens_load    boolean     not null,
    closes_load   boolean     not null,
    shape         jsonb,
    changes       integer     not null,
    serialization text        not null,
    gzip          boolean     not null default false,
    body          bytea       not null,
    received_at   timestamptz not null,
    processed_at  timestamptz,
    -- For what an outside system has posted; see Posts.
    headers       text,
    remark        text,
    forced        boolean     not null default false,
    primary key (company_id, source_id, position),
    foreign key (company_id, source_id) references source on delete cascade
);
create index inbox_waiting on inbox_message (company_id, source_id, position) where processed_at is null;
call compress_quickly('inbox_message', 'body');
call isolate('inbox_message');

-- Offers that supply no record for now. The indexes are partial for the reason given at "record".
create table held (
    company_id integer     not null,
    id         uuid        not null,
    table_id   integer     not null,
    origin     uuid        not null,
    source_id  integer     not null,
    key        text collate "C" not null,
    reason     text        not null,
    -- False for those that are no problem: a second way to the same record, or one that someone chose to ignore.
    listed     boolean     not null,
    detail     text        not null,
    candidates uuid[]      not null,
    named      bigint      not null,
    offer      text        not null,
    since      timestamptz not null
);
create unique index held_id_is_unique on held (company_id, id) where id is not null;
create unique index one_held_per_offer on held (company_id, table_id, origin, source_id) where origin is not null;
create index held_by_key on held (company_id, table_id, key) where key is not null;
-- It has all that counting by cause needs.
create index held_by_source on held (company_id, source_id, table_id, reason, listed) where source_id is not null;
call isolate('held');

create table subscription (
    company_id       integer not null,
    id               integer not null,
    code             text    not null,
    party_id         bigint  not null,
    topic            text    not null,
    -- Tells this subscription from an earlier one to the same topic.
    uid              uuid    not null,
    spec             jsonb   not null,
    shape            jsonb   not null,
    mapping          jsonb   not null,
    notes            text[]  not null default '{}',
    cursor_number    bigint  not null default 0,
    cursor_id        uuid,
    -- Set until the publisher has accepted the request for a load; "loading" lasts until that load is processed.
    load_request     uuid,
    loading          boolean not null default true,
    pulls_asked      bigint  not null default 0,
    pulls_done       bigint  not null default 0,
    announced        bigint  not null default 0,
    -- The register: the publisher's numbers, and the inbox's positions.
    received         bigint  not null default 0,
    processed        bigint  not null default 0,
    saved_position   bigint  not null default 0,
    done_position    bigint  not null default 0,
    fetched_at       timestamptz,
    call_failure     text,
    call_problem     text,
    process_problem  text,
    primary key (company_id, id),
    constraint subscription_code_is_unique unique (company_id, code),
    constraint one_subscription_per_topic unique (company_id, party_id, topic),
    foreign key (company_id, id) references source on delete cascade,
    foreign key (company_id, party_id) references party
) with (fillfactor = 50);
call isolate('subscription');

-- An ended subscription whose publisher has yet to be told.
create table subscription_farewell (
    company_id integer not null,
    id         bigint  not null,
    party_id   bigint  not null,
    topic      text    not null,
    uid        uuid    not null,
    primary key (company_id, id),
    foreign key (company_id, party_id) references party on delete cascade
);
call isolate('subscription_farewell');
