-- Companies, people and background work.

-- Confines a table to the company that the transaction was opened for. The setting reads as '' once a transaction has
-- used it, hence nullif. The policy is forced, so it binds the owner too: a later migration that must see every row
-- turns "force" off for its own transaction, and on again.
create procedure isolate(name regclass) language plpgsql as $$
begin
    execute format('alter table %s enable row level security, force row level security', name);
    execute format($policy$ create policy own_company on %s
        using (company_id = (select nullif(current_setting('interco.company', true), '')::integer)) $policy$, name);
end $$;

-- Not every build of PostgreSQL has lz4, and the default compression costs more time than all else in a write.
create procedure compress_quickly(name regclass, col text) language plpgsql as $$
begin
    execute format('alter table %s alter column %I set compression lz4', name, col);
exception when feature_not_supported then
    execute format('alter table %s alter column %I set storage external', name, col);
end $$;

-- See Exactly.
create function unexpected_count() returns boolean language plpgsql as $$
begin
    raise exception 'The rows have changed since they were read, so Interco takes this transaction back.' using errcode = 'IC001';
end $$;

create table environment (
    only_row   boolean primary key default true constraint environment_is_one check (only_row),
    id         uuid    not null default gen_random_uuid(),
    demo       boolean not null,
    setup_hash text,
    -- Tells which key its secrets are encrypted with, once it has any.
    key_print  text
);

create table company (
    id    integer generated always as identity primary key,
    code  text not null constraint company_code_is_unique unique,
    name  text not null,
    -- Stands for the company in the path of a record; parties see it.
    token text not null unique,
    -- Never leaves the company.
    salt  text not null,
    -- Counts the changes of its transfers' settings, so that every server notices them.
    transfers_version bigint not null default 0
);

create table account (
    id            bigint generated always as identity primary key,
    email         text    not null constraint account_email_is_unique unique,
    name          text    not null,
    -- Null for one that signs in only through the identity provider.
    password_hash text,
    operator      boolean not null,
    reset_hash    text unique,
    reset_expires timestamptz
);

-- Who someone is to an OpenID Connect provider.
create table identity (
    issuer     text   not null,
    subject    text   not null,
    account_id bigint not null references account on delete cascade,
    primary key (issuer, subject),
    constraint one_identity_per_issuer unique (account_id, issuer)
);

create table session (
    hash       text primary key,
    account_id bigint      not null references account on delete cascade,
    expires_at timestamptz not null
);
create index on session (account_id);

create table sign_in_attempt (
    subject    text primary key,
    -- The hash of the e-mail address, where the subject is about one.
    account    text,
    attempts   integer     not null,
    expires_at timestamptz not null
);

create table membership (
    company_id integer not null references company,
    account_id bigint  not null references account on delete cascade,
    role       text    not null constraint membership_role check (role in ('viewer', 'editor', 'admin')),
    primary key (company_id, account_id)
);
create index on membership (account_id);
call isolate('membership');
create policy own_account on membership for select
    using (account_id = (select nullif(current_setting('interco.account', true), '')::bigint));

create table member_invitation (
    company_id integer     not null references company,
    id         uuid        not null,
    hash       text        not null,
    invitee    text        not null,
    issuer     text        not null,
    -- Null where a token made it.
    issuer_id  bigint      references account on delete cascade,
    role       text        not null,
    expires_at timestamptz not null,
    primary key (company_id, id),
    unique (company_id, hash)
);
call isolate('member_invitation');

create table api_token (
    company_id integer     not null references company,
    id         uuid        not null,
    hash       text        not null,
    name       text        not null,
    role       text        not null,
    created_at timestamptz not null,
    primary key (company_id, id),
    unique (company_id, hash)
);
call isolate('api_token');

create table audit_entry (
    company_id integer     not null references company,
    id         bigint generated always as identity,
    at         timestamptz not null,
    author     text        not null,
    operator   boolean     not null,
    action     text        not null,
    subject    text        not null,
    -- The set-up as JSON, where there is some. Never a secret.
    before     text,
    after      text,
    primary key (company_id, id)
);
call isolate('audit_entry');

-- See Memo. It is read by the statement that opens a transaction for its company, so it is not isolated.
create table setup_stamp (
    company_id integer primary key,
    stamp      uuid    not null
) with (fillfactor = 50);

-- Workers look for jobs across companies, so this table is not isolated. It holds nothing but ids.
create table job (
    company_id   integer     not null,
    kind         text        not null,
    subject      bigint      not null,
    due_at       timestamptz not null,
    requests     bigint      not null default 1,
    failures     integer     not null default 0,
    lease        uuid,
    leased_until timestamptz,
    primary key (company_id, kind, subject)
) with (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
create index on job (due_at);

create table watch (
    company_id integer not null references company,
    signal     text    not null,
    kind       text    not null,
    subject    bigint  not null,
    primary key (company_id, signal, kind, subject)
);
call isolate('watch');
