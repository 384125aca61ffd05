-- A held offer says which kind it is. It is text that may not be valid as jsonb, so the member is put in front.
alter table held no force row level security;
alter table webhook_source no force row level security;

update held h
set offer = case when exists (select from webhook_source s where s.company_id = h.company_id and s.id = h.source_id)
                 then '{"kind":"posted",' else '{"kind":"supplied",' end || substr(offer, 2);

alter table held force row level security;
alter table webhook_source force row level security;

-- No server remembers a company's set-up, and every statement's count is read.
drop table setup_stamp;
drop function unexpected_count;
