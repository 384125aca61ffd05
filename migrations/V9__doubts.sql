-- Keys that only look alike, and what a source must remember to follow its sender's records.

-- Only where the key is not plain; see Keys.
alter table record add column plain_key text collate "C";

alter table record no force row level security;
update record set plain_key = nullif(normalize(regexp_replace(
        regexp_replace(
            regexp_replace(key, '[\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]', '', 'g'),
            '[\u0009-\u000d\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]', ' ', 'g'),
        '^ +| +$| *(\u001f) *', '\1', 'g'), nfc), key)
where key ~ '[^ -~\u001f]|^ | $| \u001f|\u001f ';
alter table record force row level security;

create index record_by_plain_key on record (company_id, table_id, plain_key) where plain_key is not null;

-- What people have changed since a delivery came; see LaterEdits.
create index change_set_by_people on change_set (company_id, at) where via not in ('subscription', 'webhook');

-- Hashes of the sender's own ids for the record and for what holds it, such as a variant's product; see Mark.
alter table source_mark add column sender_id uuid, add column parent_id uuid;
create index source_mark_by_sender_id on source_mark (company_id, source_id, sender_id) where sender_id is not null;
create index source_mark_by_parent_id on source_mark (company_id, source_id, parent_id) where parent_id is not null;

alter table webhook_source
    -- The first table of the sender's database that Debezium has posted a row of.
    add column first_table text,
    -- The sample that it was set up from, for its curl command.
    add column sample      text;

-- How many of its changes history shows. Earlier batches have only their other counts.
alter table change_batch add column events integer;

create index push_set_aside on push (company_id, target_id, state) where state in ('failed', 'given-up');

-- It now stands for all that the review showed.
alter table import rename column deletions to reviewed;
