-- Alerts by e-mail.

create table alert_wish (
    company_id integer not null references company,
    account_id bigint  not null references account on delete cascade,
    kinds      text[]  not null,
    primary key (company_id, account_id)
);
call isolate('alert_wish');

-- A trouble that someone has been told of, or will be if it lasts.
create table alert (
    company_id integer     not null,
    account_id bigint      not null,
    kind       text        not null,
    path       text        not null,
    text       text        not null,
    -- How far its subject had come when the wait began. Progress starts the wait anew.
    progress   bigint      not null,
    since      timestamptz not null,
    told       boolean     not null,
    primary key (company_id, account_id, kind, path),
    foreign key (company_id, account_id) references alert_wish on delete cascade
);
call isolate('alert');
