-- Rules, duplicates, proposals and requests. A table's rules and approval are part of its layout.

-- What an index is for; see ValueIndex.
alter table match_index add column kind text not null default 'match';

-- Two records of which someone has said that they are not the same, the lesser id first.
create table not_duplicate (
    company_id integer not null,
    table_id   integer not null,
    one        uuid    not null,
    other      uuid    not null,
    primary key (company_id, table_id, one, other),
    foreign key (company_id, table_id) references data_table on delete cascade
);
call isolate('not_duplicate');

alter table change_set add column approver text, add column reason text;

-- The tables in which a member may edit, and approve. Null for all.
alter table membership add column edits integer[], add column approves integer[];

-- Whom a token counts as, for approval: its maker's account, or the first token of its chain.
alter table api_token add column person text;
alter table api_token no force row level security;
with recursive chain (company_id, id, root) as (
    select company_id, id, id from api_token where maker_token is null
    union
    select t.company_id, t.id, chain.root from api_token t join chain on t.company_id = chain.company_id and t.maker_token = chain.id)
update api_token t set person = coalesce('account ' || maker_id,
    'token ' || coalesce((select root from chain where chain.company_id = t.company_id and chain.id = t.id), t.id));
alter table api_token force row level security;
alter table api_token alter column person set not null;

-- See Proposal.
create table proposal (
    company_id      integer     not null references company,
    id              uuid        not null,
    state           text        not null,
    created_at      timestamptz not null,
    author          text        not null,
    -- Who can't approve it: its author, or the keeper of its source. And the token that made it, whoever takes that over.
    person          text,
    token           uuid,
    via             text        not null,
    note            text,
    reverts         bigint,
    reason          text,
    effective       timestamptz,
    summary         text        not null,
    tables          bigint[]    not null,
    -- Set-up, or another act that is carried out as it was asked for, in the place of changes to records.
    action          text,
    -- The held offer that it stands for, and a hash of its change.
    source_id       bigint,
    origin          uuid,
    digest          text,
    -- The request that it stands for. A maintainer's replaces whatever is there.
    party_id        bigint,
    party           text,
    request_id      uuid,
    maintained      boolean     not null default false,
    approver        text,
    approver_origin text,
    comment         text,
    decided_at      timestamptz,
    problem         text,
    change_set      bigint,
    -- Whether one of its records has changed since it was last looked at, and whether the approvers have been mailed.
    recheck         boolean     not null default false,
    told            boolean     not null default false,
    primary key (company_id, id)
);
create index proposal_by_state on proposal (company_id, state, id);
create index proposal_by_offer on proposal (company_id, source_id, origin, id) where origin is not null;
create unique index one_proposal_per_request on proposal (company_id, party_id, request_id) where request_id is not null;
create index proposal_to_recheck on proposal (company_id) where recheck;
call isolate('proposal');

-- Its changes, in the change log's format.
create table proposal_batch (
    company_id  integer not null,
    proposal_id uuid    not null,
    number      integer not null,
    table_id    bigint  not null,
    changes     bytea   not null,
    primary key (company_id, proposal_id, number),
    foreign key (company_id, proposal_id) references proposal on delete cascade
);
call isolate('proposal_batch');
call compress_quickly('proposal_batch', 'changes');

-- It has no foreign key, and its indexes are partial, for the reasons given at "record".
create table proposal_record (
    company_id  integer not null,
    record_id   uuid    not null,
    proposal_id uuid    not null
);
create index proposal_by_record on proposal_record (company_id, record_id) where record_id is not null;
create index record_by_proposal on proposal_record (company_id, proposal_id) where proposal_id is not null;
call isolate('proposal_record');

-- See Request.
create table request (
    company_id      integer     not null references company,
    id              uuid        not null,
    state           text        not null,
    created_at      timestamptz not null,
    subscription_id bigint      not null,
    owner           text        not null,
    table_id        bigint      not null,
    record_id       uuid,
    title           text        not null,
    shown           text        not null,
    ask             text        not null,
    author          text        not null,
    reason          text        not null,
    comment         text,
    decided_at      timestamptz,
    cancelling      boolean     not null default false,
    -- The subscriber's own request that it passes on.
    for_party       bigint,
    for_id          uuid,
    primary key (company_id, id)
);
create index open_request on request (company_id, subscription_id, id) where state in ('sending', 'pending');
create index request_by_record on request (company_id, record_id) where record_id is not null;
create unique index one_request_per_request on request (company_id, for_party, for_id) where for_id is not null;
call isolate('request');

-- Who last set up a source or a sync, or got its secret, and so could make it propose anything.
alter table source add column keeper text;

-- See Merged.
create table merged (
    company_id integer not null,
    table_id integer not null,
    loser uuid not null,
    winner uuid not null,
    batch bigint not null,
    primary key (company_id, table_id, loser),
    foreign key (company_id, table_id) references data_table on delete cascade
);
call isolate('merged');
