-- Parties and topics.

create table plugin_setting (
    company_id integer not null references company,
    plugin     text    not null,
    sealed     text    not null,
    primary key (company_id, plugin)
);
call isolate('plugin_setting');

-- What a transfer keeps for a few minutes: the parts of a large call, and the ids of the calls that it has answered.
create table transfer_part (
    company_id integer     not null references company,
    name       text        not null,
    part       integer     not null,
    bytes      bytea       not null,
    expires_at timestamptz not null,
    primary key (company_id, name, part)
);
create index on transfer_part (company_id, expires_at);
call isolate('transfer_part');

create table party (
    company_id  integer not null references company,
    id          bigint generated always as identity,
    code        text    not null,
    name        text    not null,
    transfer    text    not null,
    -- Empty for a party that can call but not be called.
    address     text    not null,
    -- The other company's token.
    peer        text    not null,
    linked      boolean not null,
    groups      text[]  not null default '{}',
    visible     boolean not null default false,
    -- See Credentials.
    secret      text    not null,
    secret_hash text    not null,
    next_secret text,
    next_hash   text,
    old_hash    text,
    old_until   timestamptz,
    rotated_at  timestamptz,
    -- The last call either way; whether our own last one failed; the last that did; and how long it asked us to wait.
    contact_at  timestamptz,
    failing     boolean not null default false,
    problem     text,
    problem_at  timestamptz,
    quiet_until timestamptz,
    primary key (company_id, id),
    constraint party_code_is_unique unique (company_id, code),
    constraint one_party_per_company unique (company_id, peer)
);
call isolate('party');

create table party_invitation (
    company_id integer     not null references company,
    id         uuid        not null,
    hash       text        not null,
    -- Null for one that can be used again and again.
    party      text,
    groups     text[]      not null,
    expires_at timestamptz not null,
    -- The hash of the link that used it up, which alone may accept it again after a lost reply.
    used_by    text,
    primary key (company_id, id),
    unique (company_id, hash)
);
call isolate('party_invitation');

-- The row's lock is the topic's: whoever numbers its messages holds it until commit.
create table topic (
    company_id    integer not null references company,
    id            bigint generated always as identity,
    code          text    not null,
    name          text    not null,
    serialization text    not null,
    paused        boolean not null,
    brake         integer,
    terms         jsonb   not null,
    -- The last batch of the change log that it has dealt with.
    log_position  bigint  not null,
    last_number   bigint  not null default 0,
    -- The change set at which the brake has stopped it, and the last that someone let through.
    stopped_at    bigint,
    confirmed     bigint  not null default 0,
    -- Why its serialization can't make its next message.
    problem       text,
    primary key (company_id, id),
    constraint topic_code_is_unique unique (company_id, code)
) with (fillfactor = 50);
call isolate('topic');

create table topic_message (
    company_id    integer     not null,
    topic_id      bigint      not null,
    number        bigint      not null,
    id            uuid        not null,
    created_at    timestamptz not null,
    -- The parties that it is marked for; null for all.
    audience      bigint[],
    of_load       boolean     not null,
    opens_load    boolean     not null,
    closes_load   boolean     not null,
    shape         jsonb,
    changes       integer     not null,
    serialization text        not null,
    -- The body's length as it was serialized, and whether it is packed; see Packing.
    bytes         integer     not null,
    gzip          boolean     not null,
    body          bytea       not null,
    primary key (company_id, topic_id, number),
    foreign key (company_id, topic_id) references topic on delete cascade
);
call compress_quickly('topic_message', 'body');
call isolate('topic_message');

create table topic_register (
    company_id   integer not null,
    topic_id     bigint  not null,
    party_id     bigint  not null,
    id           bigint generated always as identity,
    subscription uuid    not null,
    load_request uuid    not null,
    -- Digests of what is due to the party and of how its tables look. A change of the first starts a load.
    due          text    not null default '',
    shape        text    not null default '',
    -- The first message of its latest load, which supersedes all before; null until that is made.
    floor        bigint,
    -- How far a load in progress has come.
    load_table   bigint,
    load_after   uuid,
    latest       bigint  not null default 0,
    notified     bigint  not null default 0,
    consumed     bigint  not null default 0,
    processed    bigint  not null default 0,
    held         bigint  not null default 0,
    reported_at  timestamptz,
    primary key (company_id, id),
    constraint one_subscription_per_party unique (company_id, topic_id, party_id),
    foreign key (company_id, topic_id) references topic on delete cascade,
    foreign key (company_id, party_id) references party on delete cascade
) with (fillfactor = 50);
call isolate('topic_register');
