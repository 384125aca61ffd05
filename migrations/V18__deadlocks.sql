-- For a held change that wants another record's key or unique value: when to look for a deadlock; see BlockedChanges.
alter table held add column look_at timestamptz;
create index held_by_look on held (company_id, look_at) where look_at is not null;
