-- What lets work be done in parts that fit in memory, and without reading whole tables.

-- How many of the table's records are larger than 512 bytes and at most 1 kB, how many at most 2 kB, and so on; see RecordSizes.
alter table data_table add column record_sizes bigint[] not null default '{}';

alter table data_table no force row level security;
alter table record no force row level security;
with counted as (
    select company_id, table_id, width_bucket(octet_length(vals), array[513, 1025, 2049, 4097, 8193, 16385, 32769, 65537, 131073]) as class, count(*)
    from record where octet_length(vals) > 512 group by 1, 2, 3)
update data_table t set record_sizes = array(
    select coalesce(count, 0) from generate_series(1, 9) as wanted (class)
    left join counted c on c.company_id = t.company_id and c.table_id = t.id and c.class = wanted.class order by wanted.class)
where (company_id, id) in (select company_id, table_id from counted);
alter table data_table force row level security;
alter table record force row level security;

-- The fields by which a table's records can be looked up for matching; see MatchIndex.
create table match_index (
    company_id integer   not null,
    id         integer   generated always as identity,
    table_id   integer   not null,
    slots      integer[] not null,
    primary key (company_id, id)
);
call isolate('match_index');

-- These two have no foreign keys, and their indexes are partial, for the reasons given at "record".
create table match_entry (
    company_id integer not null,
    index_id   integer not null,
    print      bigint  not null,
    record_id  uuid    not null
);
create index match_entry_by_print on match_entry (company_id, index_id, print, record_id) where print is not null;
call isolate('match_entry');

-- What each held record waits for; see Waits.
create table held_wait (
    company_id integer not null,
    held_id    uuid    not null,
    print      bigint  not null,
    own        boolean not null
);
create index held_wait_by_held on held_wait (company_id, held_id) where held_id is not null;
create index held_wait_by_print on held_wait (company_id, print, own) where print is not null;
call isolate('held_wait');

-- Whether it is to be tried again. Those that are held already are, once, which notes what they wait for.
alter table held add column due boolean not null default false;
create index held_due on held (company_id) where due;

alter table held no force row level security;
alter table intake no force row level security;
update held h set due = true
where reason <> 'standby' and exists (select from intake i where i.company_id = h.company_id and i.source_id = h.source_id);
insert into job (company_id, kind, subject, due_at)
select distinct company_id, kind, 0, cast('1970-01-01Z' as timestamptz) from held, unnest(array['retry-held', 'retry-echoes']) as kind where due
on conflict (company_id, kind, subject) do update set due_at = excluded.due_at;
alter table held force row level security;
alter table intake force row level security;

alter table watch no force row level security;
delete from watch where kind = 'retry-held' and signal <> 'recheck';
alter table watch force row level security;
