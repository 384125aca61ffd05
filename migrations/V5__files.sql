-- Imports that outlast a request, and what earlier ones chose.

create table import (
    company_id integer     not null references company,
    number     bigint generated always as identity,
    id         uuid        not null default gen_random_uuid(),
    size       bigint      not null,
    created_at timestamptz not null,
    author     text        not null,
    -- Who asked for the present step; a worker acts in their name.
    requester  text        not null,
    guided     boolean     not null,
    state      text        not null,
    revision   integer     not null default 0,
    progress   integer     not null default 0,
    attempts   integer     not null default 0,
    choices    jsonb       not null,
    -- A fingerprint of the records that the last check found the file to lack.
    deletions  bigint      not null default 0,
    -- Whether a confirmation was turned back, because other records would have been deleted.
    outdated   boolean     not null default false,
    -- JSON that is only ever read whole.
    survey     text,
    report     text,
    problem    text,
    primary key (company_id, number),
    constraint import_id_is_unique unique (company_id, id)
);
call isolate('import');

-- The uploaded file and the lists of errors and differences, a megabyte to a row.
create table import_piece (
    company_id integer not null,
    import     bigint  not null,
    part       text    not null,
    number     integer not null,
    bytes      bytea   not null,
    primary key (company_id, import, part, number),
    foreign key (company_id, import) references import on delete cascade
);
call compress_quickly('import_piece', 'bytes');
call isolate('import_piece');

create table import_memory (
    company_id integer not null,
    table_id   integer not null,
    choices    jsonb   not null,
    primary key (company_id, table_id),
    foreign key (company_id, table_id) references data_table on delete cascade
);
call isolate('import_memory');
