-- Who has made each way into a company, what was withdrawn, who has kept an erased record, and a guard for row-level security.

alter table api_token
    add column maker       text,
    -- The person at the start of the chain, and the token before this one in it.
    add column maker_id    bigint references account on delete set null,
    add column maker_token uuid,
    -- Among the company's tokens that have had its name.
    add column ordinal     integer not null default 1;
alter table party_invitation
    add column maker_id    bigint references account on delete cascade,
    add column maker_token uuid;
alter table member_invitation add column maker_token uuid;
alter table member_invitation rename column issuer_id to maker_id;

alter table document_delivery add column withdrawn boolean not null default false;

-- How many erased records the subscriber says that it still has a copy of.
alter table topic_register add column kept bigint not null default 0;
-- The message that it must process to have had every erasure.
alter table topic_register add column erasure bigint not null default 0;
-- The parties that have ended a subscription to it, and may have kept its records.
alter table topic add column former_parties bigint[] not null default '{}';
-- Whether the publisher's last reply said that a pause or its brake holds changes back.
alter table subscription add column held_back boolean not null default false;

alter table api_token no force row level security;
alter table party_invitation no force row level security;
alter table member_invitation no force row level security;
alter table audit_entry no force row level security;
alter table document_delivery no force row level security;
alter table push no force row level security;
alter table push_attempt no force row level security;

update document_delivery set withdrawn = true where state = 'failed' and detail like 'Withdrawn from %';
with gone as (
    delete from push p using document_delivery d
    where d.withdrawn and p.company_id = d.company_id and p.id = d.id and p.state <> 'delivered'
    returning p.company_id, p.target_id, p.number)
delete from push_attempt a using gone where a.company_id = gone.company_id and a.target_id = gone.target_id and a.push = gone.number;

-- The audit trail has each making at the same instant, under its maker's signature.
update api_token t
set maker   = (select min(author) from audit_entry a
               where a.company_id = t.company_id and a.at = t.created_at and a.subject = t.name and a.action like 'Created an API token%'),
    ordinal = (select count(*) from api_token o
               where o.company_id = t.company_id and o.name = t.name and (o.created_at, o.id) <= (t.created_at, t.id));

create function pg_temp.person(signature text) returns bigint language sql as $$
    select min(id) from account where right(signature, length(email) + 3) = ' (' || email || ')'
$$;

-- A token that has been revoked is gone, but its making is still in the trail.
create function pg_temp.person_behind(company integer, signature text, since timestamptz) returns bigint language sql as $$
    with recursive chain (author, at) as (
        select signature, since
        union
        select made.author, made.at from chain, lateral (
            select author, at from audit_entry
            where company_id = company and action = 'Created an API token as admin' and 'Token ' || subject = chain.author and at < chain.at
            order by at desc limit 1) made)
    select min(pg_temp.person(author)) from chain where author not like 'Token %'
$$;

create function pg_temp.token(company integer, signature text, since timestamptz) returns uuid language sql as $$
    select id from api_token
    where company_id = company and role = 'admin' and 'Token ' || name = signature and created_at < since order by created_at desc limit 1
$$;

update api_token
set maker_id = pg_temp.person_behind(company_id, maker, created_at), maker_token = pg_temp.token(company_id, maker, created_at);

update member_invitation
set maker_id    = pg_temp.person_behind(company_id, issuer, expires_at - interval '168 hours'),
    maker_token = pg_temp.token(company_id, issuer, expires_at - interval '168 hours')
where maker_id is null;

update party_invitation i
set maker_id = pg_temp.person_behind(i.company_id, a.author, a.at), maker_token = pg_temp.token(i.company_id, a.author, a.at)
from audit_entry a
where a.company_id = i.company_id and a.action = 'Invited a party' and a.subject = coalesce(i.party, 'anyone with the invitation')
  and a.at = i.expires_at - case when i.party is null then interval '2160 hours' else interval '168 hours' end;

drop function pg_temp.person, pg_temp.person_behind, pg_temp.token;

alter table api_token force row level security;
alter table party_invitation force row level security;
alter table member_invitation force row level security;
alter table audit_entry force row level security;
alter table document_delivery force row level security;
alter table push force row level security;
alter table push_attempt force row level security;

-- Every company's transaction opens with this, so a connection that has lost its role can do nothing.
create function isolated(company text) returns text language plpgsql stable as $$
begin
    if not row_security_active('record') then
        raise exception 'Row-level security does not bind this connection. A pooler in front of PostgreSQL must be in session mode.'
            using errcode = '08004';
    end if;
    return company;
end $$;
