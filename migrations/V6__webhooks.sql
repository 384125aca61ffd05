-- Webhooks, in and out, and the signed pushes that documents use too.

create table webhook_source (
    company_id integer not null,
    id         integer not null,
    code       text    not null,
    -- The part of its URL that nobody can guess.
    uid        uuid    not null,
    table_id   integer not null,
    spec       jsonb   not null,
    secret     jsonb   not null,
    -- Numbers its deliveries. The row stays locked until commit, so that the numbers are in commit order.
    received   bigint  not null default 0,
    primary key (company_id, id),
    constraint source_code_is_unique unique (company_id, code),
    unique (company_id, uid),
    foreign key (company_id, id) references source on delete cascade
) with (fillfactor = 50);
call isolate('webhook_source');

-- The ids that a source has been sent, and the delivery that first had each.
create table source_id_seen (
    company_id integer     not null,
    source_id  integer     not null,
    id         uuid        not null,
    position   bigint      not null,
    at         timestamptz not null,
    primary key (company_id, source_id, id)
);
call isolate('source_id_seen');

-- For each key that a source has been sent, the newest version and which delivery set each field, so that nothing older overwrites it.
create table source_mark (
    company_id integer not null,
    source_id  integer not null,
    origin     uuid    not null,
    mark       text    not null,
    primary key (company_id, source_id, origin)
);
call isolate('source_mark');

create table source_refusal (
    company_id integer     not null,
    source_id  integer     not null,
    id         bigint generated always as identity,
    at         timestamptz not null,
    status     integer     not null,
    detail     text        not null,
    primary key (company_id, source_id, id),
    foreign key (company_id, source_id) references source on delete cascade
);
call isolate('source_refusal');

-- A URL that is sent signed pushes, one after another.
create table push_target (
    company_id      integer not null references company,
    id              bigint generated always as identity,
    kind            text    not null,
    url             text    not null,
    secret          jsonb   not null,
    paused          boolean not null,
    -- How often the first waiting push has failed, and when it is tried next.
    failures        integer not null default 0,
    next_attempt_at timestamptz,
    problem         text,
    disabled        boolean not null default false,
    delivered_at    timestamptz,
    primary key (company_id, id)
) with (fillfactor = 50);
call isolate('push_target');

create table push (
    company_id integer     not null,
    target_id  bigint      not null,
    number     bigint generated always as identity,
    -- The webhook-id.
    id         uuid        not null,
    summary    text        not null,
    body       text        not null,
    state      text        not null,
    -- A test event is sent once, and never waits among the others.
    test       boolean     not null,
    created_at timestamptz not null,
    primary key (company_id, target_id, number)
);
create index push_waiting on push (company_id, target_id, number) where state = 'waiting';
call compress_quickly('push', 'body');
call isolate('push');

create table push_attempt (
    company_id integer     not null,
    target_id  bigint      not null,
    push       bigint      not null,
    id         bigint generated always as identity,
    at         timestamptz not null,
    -- Null where no reply came; "reply" then says why.
    status     integer,
    millis     bigint      not null,
    reply      text        not null,
    primary key (company_id, target_id, push, id)
);
call isolate('push_attempt');

create table endpoint (
    company_id   integer not null,
    id           bigint  not null,
    code         text    not null,
    spec         jsonb   not null,
    -- The last batch of the change log that it has made pushes of.
    log_position bigint  not null,
    -- While all current records are being sent: the tables that are left, and how far the first has come.
    load_tables  text[]  not null default '{}',
    load_after   uuid,
    primary key (company_id, id),
    constraint endpoint_code_is_unique unique (company_id, code),
    foreign key (company_id, id) references push_target on delete cascade
) with (fillfactor = 50);
call isolate('endpoint');
