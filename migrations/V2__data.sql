-- Tables, records and the change log.

create table data_table (
    company_id   integer not null references company,
    id           integer generated always as identity,
    code         text    not null,
    name         text    not null,
    layout       jsonb   not null,
    record_count bigint  not null default 0,
    -- See Table.copyId. It must never change: most copies' origins are known only by it.
    id_offset    bigint  not null default hashtextextended(cast(gen_random_uuid() as text), 0),
    primary key (company_id, id),
    constraint table_code_is_unique unique (company_id, code)
) with (fillfactor = 50);
call isolate('data_table');

-- What a topic or a subscription needs of a table, so that a change of the table can name who would be hurt.
create table table_use (
    company_id integer   not null,
    table_id   integer   not null,
    user_kind  text      not null,
    user_id    bigint    not null,
    name       text      not null,
    slots      integer[] not null,
    feeds      boolean   not null,
    shown      integer[],
    primary key (company_id, table_id, user_kind, user_id),
    foreign key (company_id, table_id) references data_table
);
call isolate('table_use');

-- Something other than the company's own people that supplies records, and which fields it owns.
create table source (
    company_id integer not null references company,
    id         integer generated always as identity,
    code       text    not null,
    owner      text    not null,
    rules      jsonb   not null,
    primary key (company_id, id)
);
call isolate('source');

-- No foreign keys here or on the log: they would nearly double the cost of a write.
-- An update looks up each indexed column, which is quick up to the first that is null or varies in width.
create table record (
    company_id integer     not null,
    table_id   integer     not null,
    id         uuid        not null,
    version    bigint      not null,
    changed_at bigint      not null,
    last_batch bigint      not null,
    -- See TextSearch. A surplus bit costs time, but never hides a row.
    trigrams   bigint      not null default -1,
    -- 'a' for active, 'w' for withdrawn, 'd' for deleted.
    status     "char"      not null,
    recheck    boolean     not null,
    -- The key's values, joined. A deleted record keeps its row, for its history and its revert, but not its key.
    key        text collate "C",
    -- From here to "deviations" they are for records that a source supplies or once supplied, which have a path; see Provenance.
    named      bigint,
    source_id  integer,
    -- Only where the id does not follow from it; see Table.copyId.
    origin     uuid,
    path       text,
    alias      text collate "C",
    deviations jsonb,
    -- Only where keys don't sort as they are spelled; see KeyOrder.
    sort_key   text collate "C",
    -- See Values.
    vals       text        not null
-- Half of each page stays free, and no index has a column that an edit changes, so changing every record touches no index
-- unless the records grow.
) with (fillfactor = 50);
-- Each index is partial on its last column, so that only a query about that column can use it. The statistics take a
-- newly filled table for empty, and the planner would else scan a whole table through another index's prefix.
create unique index record_id_is_unique on record (company_id, table_id, id) where id is not null;
create unique index record_key_is_unique on record (company_id, table_id, key) where key is not null;
create index record_by_sort_key on record (company_id, table_id, sort_key) where sort_key is not null;
create index record_by_origin on record (company_id, table_id, origin) where origin is not null;
create index record_by_alias on record (company_id, table_id, alias) where alias is not null;
create index record_withdrawn on record (company_id, table_id) where status = 'w';
create index record_deleted on record (company_id) where status = 'd';
create index record_to_recheck on record (company_id) where recheck;
call isolate('record');

-- Locked by every writer until it commits, so the log's numbers are in commit order and have no gaps.
create table change_counter (
    company_id integer primary key references company,
    last_set   bigint not null default 0,
    last_batch bigint not null default 0,
    -- The batches up to this one are no longer kept, and the time of the last of them.
    pruned     bigint not null default 0,
    pruned_at  timestamptz,
    -- Counts restores, after which the same numbers stand for other changes.
    epoch      text   not null default '0'
) with (fillfactor = 20);
call isolate('change_counter');

create table change_set (
    company_id integer     not null,
    number     bigint      not null,
    at         timestamptz not null,
    author     text        not null,
    via        text        not null,
    note       text,
    reverts    bigint,
    created    bigint      not null,
    updated    bigint      not null,
    withdrawn  bigint      not null,
    deleted    bigint      not null,
    primary key (company_id, number)
);
create index on change_set (company_id, reverts) where reverts is not null;
call isolate('change_set');

-- Up to 1,000 changes of one table. A record points at its last batch, and each change at the batch before.
create table change_batch (
    company_id   integer   not null,
    number       bigint    not null,
    change_set   bigint    not null,
    table_id     integer   not null,
    -- The fields that it changed; how many active records it changed or removed; how many it created or changed; and how
    -- many the table had.
    slots        integer[] not null,
    affected     integer   not null,
    written      integer   not null,
    count_before bigint    not null,
    -- See ChangeFormat.
    changes      bytea     not null,
    primary key (company_id, number)
);
create index on change_batch (company_id, change_set) where change_set is not null;
call compress_quickly('change_batch', 'changes');
call isolate('change_batch');

-- See FormerOrigin.
create table former_origin (
    company_id integer not null,
    table_id   integer not null,
    origin     uuid    not null,
    record_id  uuid    not null,
    version    bigint  not null,
    -- The token of the company that it came from.
    supplier   text    not null,
    -- Where the log has the change of origin. The row is pruned with it.
    batch      bigint  not null,
    primary key (company_id, table_id, origin, record_id),
    foreign key (company_id, table_id) references data_table on delete cascade
);
call isolate('former_origin');

-- That a record has been erased. It stays, since a full load tells subscribers again; its keys go once all has been cleared.
create table erasure (
    company_id integer     not null references company,
    id         bigint generated always as identity,
    at         timestamptz not null,
    -- Either a record of the company's, or else the subscription that was told of one which it had not stored.
    table_id   integer,
    record_id  uuid,
    source_id  integer,
    -- The record's last version that is erased.
    version    bigint      not null default 0,
    -- The ids under which it has travelled, and the keys that it has had.
    origins    uuid[]      not null,
    keys       text[]      not null,
    at_origin  boolean     not null,
    done       boolean     not null default false,
    primary key (company_id, id)
);
call isolate('erasure');
