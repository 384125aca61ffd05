-- Regions, views, and search without accents.

-- Null until a browser has told them.
alter table account add column region text, add column time_zone text;

-- See View. One without an account is the company's.
create table list_view (
    company_id integer not null,
    id         bigint  generated always as identity,
    table_id   integer not null,
    account_id bigint  references account on delete cascade,
    code       text    not null,
    spec       jsonb   not null,
    primary key (company_id, id),
    unique nulls not distinct (company_id, account_id, code),
    foreign key (company_id, table_id) references data_table on delete cascade
);
call isolate('list_view');

-- Trigrams are now of letters without their accents. All bits never hide a row, and its next write sets the right ones.
alter table record no force row level security;
update record set trigrams = -1 where octet_length(vals) <> length(vals);
alter table record force row level security;
