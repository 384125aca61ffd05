-- Whether it is a change that wants another key or a unique value, and when to look if it is in a deadlock; see BlockedChanges.
alter table held add column blocked boolean not null default false;
alter table held add column look_at timestamptz;
create index held_blocked on held (company_id, table_id) where blocked;
create index held_by_look on held (company_id, look_at) where look_at is not null;
