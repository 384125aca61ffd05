-- Agreement, closings, and one invitation to several companies.

-- The topic had published its change log this far before the message. Earlier messages count as having all of it before them.
alter table topic_message add column log_position bigint not null default 0;

-- The other companies that have an invitation with the same hash.
alter table member_invitation add column also integer[] not null default '{}';

-- When the company checks its subscribers. A check that is asked for stays asked for until one that began after it has ended.
create table agreement_plan (
    company_id integer not null primary key references company,
    every      text,
    asked      bigint  not null default 0,
    done       bigint  not null default 0,
    started_at timestamptz
);
call isolate('agreement_plan');

-- The last check of one table at one subscriber. Its findings name records by their ids alone.
create table agreement_cell (
    company_id    integer     not null,
    topic_id      bigint      not null,
    party_id      bigint      not null,
    table_id      integer     not null,
    checked_at    timestamptz not null,
    result        jsonb       not null,
    findings      jsonb       not null,
    -- The first and the last of the checks in a row that found a difference.
    differs_since timestamptz,
    differed_at   timestamptz,
    reminded_at   timestamptz,
    -- Whether its subscriber has never fetched, and so is not in the topic's register.
    unregistered  boolean     not null,
    primary key (company_id, topic_id, party_id, table_id),
    foreign key (company_id, topic_id) references topic on delete cascade,
    foreign key (company_id, party_id) references party on delete cascade,
    foreign key (company_id, table_id) references data_table on delete cascade
);
call isolate('agreement_cell');

-- A publisher has asked the company's stewards to look at one of its tables.
create table reminder (
    company_id      integer     not null,
    subscription_id integer     not null,
    table_name      text        not null,
    at              timestamptz not null,
    mailed          boolean     not null default false,
    dismissed       boolean     not null default false,
    primary key (company_id, subscription_id),
    foreign key (company_id, subscription_id) references subscription on delete cascade
);
call isolate('reminder');

-- See Closing. Its parts are copies, which refer to nothing outside it.
create table closing (
    company_id  integer     not null references company,
    id          bigint      generated always as identity,
    code        text        not null,
    name        text        not null,
    frozen_at   timestamptz not null,
    author      text        not null,
    -- Who can't sign it off: its author, and the token that made it, whoever takes that over.
    person      text        not null,
    token       uuid,
    -- The company's name then, and the linked parties that subscribed to nothing.
    company_name text       not null,
    outside     text[]      not null,
    -- Its period: from a time, or from the beginning, until another. That is up to a change set.
    since       timestamptz,
    until       timestamptz not null,
    last_set    bigint      not null,
    -- Given where retention had taken some of the period's history by then.
    pruned_at   timestamptz,
    signed_at   timestamptz,
    signer      text,
    comment     text,
    primary key (company_id, id),
    unique (company_id, code)
);
call isolate('closing');

create table closing_cell (
    company_id integer not null,
    closing_id bigint  not null,
    number     integer not null,
    table_id   integer not null,
    cell       jsonb   not null,
    findings   jsonb   not null,
    primary key (company_id, closing_id, number),
    foreign key (company_id, closing_id) references closing on delete cascade
);
call isolate('closing_cell');

-- Of a cell as a whole where the record is the nil UUID.
create table closing_explanation (
    company_id integer     not null,
    closing_id bigint      not null,
    cell       integer     not null,
    record     uuid        not null,
    text       text        not null,
    author     text        not null,
    at         timestamptz not null,
    primary key (company_id, closing_id, cell, record),
    foreign key (company_id, closing_id, cell) references closing_cell on delete cascade
);
call isolate('closing_explanation');

create table closing_table (
    company_id integer not null,
    closing_id bigint  not null,
    id         integer not null,
    code       text    not null,
    name       text    not null,
    layout     jsonb   not null,
    primary key (company_id, closing_id, id),
    foreign key (company_id, closing_id) references closing on delete cascade
);
call isolate('closing_table');

-- The period's batches of the change log, each with its change set.
create table closing_batch (
    company_id integer     not null,
    closing_id bigint      not null,
    number     bigint      not null,
    table_id   integer     not null,
    change_set bigint      not null,
    at         timestamptz not null,
    author     text        not null,
    via        text        not null,
    note       text,
    approver   text,
    reason     text,
    changes    bytea       not null,
    primary key (company_id, closing_id, number),
    foreign key (company_id, closing_id) references closing on delete cascade
);
call isolate('closing_batch');
call compress_quickly('closing_batch', 'changes');
