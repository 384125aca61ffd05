-- Connectors, and the syncs that keep a table in step with an entity there.

-- The sync that reads the record from an outside system, and so has the say on its mapped fields.
alter table record add column read_by integer;

create table connector (
    company_id integer not null references company,
    id         bigint generated always as identity,
    code       text    not null,
    -- As the API has it. It is text, since the order of its members is the form's.
    spec       text    not null,
    secret     text,
    primary key (company_id, id),
    constraint connector_code_is_unique unique (company_id, code)
);
call isolate('connector');

create table sync (
    company_id       integer not null,
    id               integer not null,
    code             text    not null,
    connector_id     bigint  not null,
    table_id         integer not null,
    spec             jsonb   not null,
    described        jsonb   not null,
    -- Raised by each run and each change of the set-up. A run that finds it raised has been overtaken, and stops.
    turn             bigint  not null default 0,
    -- How far the change log has been followed, and how far the outside system's changes have.
    log_position     bigint  not null default 0,
    cursor           jsonb,
    -- What is asked for stays asked for until a run that began after it has ended well.
    polls_asked      bigint  not null default 0,
    polls_done       bigint  not null default 0,
    fulls_asked      bigint  not null default 1,
    fulls_done       bigint  not null default 0,
    retries_asked    bigint  not null default 0,
    retries_done     bigint  not null default 0,
    polled_at        timestamptz,
    full_at          timestamptz,
    -- The change log's end and the table's design, as they were when the held records were last tried.
    retried_position bigint  not null default 0,
    retried_design   text    not null default '',
    progress         text,
    trouble          text,
    problem          text,
    failures         integer not null default 0,
    not_before       timestamptz,
    -- The part of the address for notices that nobody can guess, and the outside system's promise to send them.
    bell             uuid    not null,
    watch_id         text,
    watch_renew_at   timestamptz,
    compared         jsonb,
    primary key (company_id, id),
    constraint sync_code_is_unique unique (company_id, code),
    foreign key (company_id, id) references source on delete cascade,
    foreign key (company_id, connector_id) references connector
) with (fillfactor = 50);
call isolate('sync');

-- See Baseline. It has no foreign key, and its indexes are partial, for the reasons given at "record".
create table sync_baseline (
    company_id     integer not null,
    sync_id        integer not null,
    record_id      uuid    not null,
    version        integer not null,
    removed        boolean not null,
    blocked        boolean not null,
    erased         boolean not null,
    their_id       text collate "C" not null,
    removal        text,
    blocked_before text,
    ours           bytea   not null,
    theirs         bytea   not null
);
create unique index one_baseline_per_record on sync_baseline (company_id, sync_id, record_id) where record_id is not null;
create unique index one_baseline_per_theirs on sync_baseline (company_id, sync_id, their_id) where their_id is not null;
create index baseline_by_removal on sync_baseline (company_id, sync_id, removal) where removal is not null;
create index baseline_erased on sync_baseline (company_id, sync_id) where erased;
call isolate('sync_baseline');

-- What a sync is sending. It is there from before the call until its outcome is stored; see Sent.
create table sync_sending (
    company_id integer not null,
    sync_id    integer not null,
    sent       text    not null,
    primary key (company_id, sync_id),
    foreign key (company_id, sync_id) references sync on delete cascade
);
call compress_quickly('sync_sending', 'sent');
call isolate('sync_sending');

-- The last runs that did something, listed everything, or failed.
create table sync_run (
    company_id integer     not null,
    sync_id    integer     not null,
    id         bigint generated always as identity,
    started_at timestamptz not null,
    ended_at   timestamptz not null,
    listed_all boolean     not null,
    counts     jsonb       not null,
    problem    text,
    primary key (company_id, sync_id, id),
    foreign key (company_id, sync_id) references sync on delete cascade
);
call isolate('sync_run');

-- The files that a sync has seen in its folder; see PickedFile.
create table sync_file (
    company_id integer     not null,
    sync_id    integer     not null,
    name       text        not null,
    size       bigint      not null,
    changed_at timestamptz not null,
    seen_at    timestamptz not null,
    state      text        not null,
    doubts     text[]      not null default '{}',
    primary key (company_id, sync_id, name),
    foreign key (company_id, sync_id) references sync on delete cascade
);
call isolate('sync_file');

-- The changes that a sync has yet to drop in its folder, in order.
create table sync_line (
    company_id  integer     not null,
    sync_id     integer     not null,
    number      bigint generated always as identity,
    at          timestamptz not null,
    record_id   uuid        not null,
    change      text        not null,
    their_id    text        not null,
    previous_id text,
    theirs      bytea       not null,
    primary key (company_id, sync_id, number),
    foreign key (company_id, sync_id) references sync on delete cascade
);
call isolate('sync_line');
