package interco.feature;

import interco.access.Actor;
import interco.api.Api;
import interco.api.control.ProposalApi;
import interco.api.control.QualityApi;
import interco.data.log.Author;
import interco.data.proposal.Action;
import interco.data.proposal.ProposedChanges;
import interco.data.table.TableSpec;
import interco.intake.apply.HeldDecisions;
import interco.intake.mapping.Policy;
import interco.proposal.Applying;
import interco.proposal.ProposalMails;
import interco.proposal.Proposals;
import interco.publish.TopicSpec;
import interco.quality.Duplicates;
import interco.quality.Merges;
import interco.request.Request;
import interco.request.RequestSender;
import interco.request.Requests;
import interco.subscribe.SubscriptionSpec;
import interco.sync.state.SyncSpec;
import interco.web.Site;
import interco.web.control.MemberTablePages;
import interco.web.control.ProposalPages;
import interco.web.control.RequestPages;
import interco.web.quality.QualityPages;
import interco.web.quality.RulePages;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Rules and duplicates, proposals and requests. */
public final class ControlFeature implements Feature {
    public final Proposals proposals;
    public final Requests requests;
    final Duplicates duplicates;
    private final Merges merges;
    private final Core core;
    private final Features all;

    ControlFeature(Core core, Features all) {
        this.core = core;
        this.all = all;
        proposals = new Proposals(core.database(), core.writer(), this::carryOut);
        requests = new Requests(core.database());
        duplicates = new Duplicates(core.database());
        merges = new Merges(core.writer());
    }

    private void carryOut(Actor approver, Action action) {
        String subject = action.subject();
        switch (action.kind()) {
            case TABLE -> {
                if (action.asked() == null) {
                    all.records.tables.delete(approver, subject, action.expected(), action.discard());
                } else {
                    all.records.tables.put(
                            approver, subject, action.asked(TableSpec.class), action.expected(), action.discard());
                }
            }
            case TOPIC ->
                all.publishing.topics.put(approver, subject, action.asked(TopicSpec.class), action.expected());
            case SUBSCRIPTION ->
                all.subscribing.subscriptions.put(
                        approver, subject, action.asked(SubscriptionSpec.class), action.expected());
            case END_OF_SUBSCRIPTION ->
                all.subscribing.subscriptions.end(
                        approver, subject, action.asked(Policy.OnWithdraw.class), action.expected());
            case SYNC -> all.syncing.syncs.put(approver, subject, action.asked(SyncSpec.class), action.expected());
            case DECISION ->
                core.heldDecisions()
                        .decide(approver, Long.parseLong(subject), action.asked(HeldDecisions.Request.class));
            case UNDOING_OF_ADOPTION -> all.records.reverts.undoAdoption(approver, action.asked(String.class), subject);
            case REVERT -> all.records.reverts.revert(approver, subject);
            case ERASURE -> all.records.edits(Author.Via.FORM).erase(approver, action.asked(String.class), subject);
        }
    }

    @Override
    public void jobs(Workers workers) {
        new Applying(core.database(), core.writer()).register(workers);
        new ProposalMails(
                        core.database(),
                        core.settings().mailer(),
                        core.settings().publicUrl())
                .register(workers);
        new RequestSender(core.database(), all.links.calls).register(workers);
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(ProposedChanges::prune);
        housekeeping.pruneMessages(Request::prune);
    }

    @Override
    public void api(Api api) {
        new ProposalApi(proposals, requests, all.access.members).register(api);
        new QualityApi(duplicates, merges).register(api);
    }

    @Override
    public void pages(Site site) {
        new ProposalPages(proposals).register(site);
        new RequestPages(requests).register(site);
        new MemberTablePages(all.access.members).register(site);
        new QualityPages(duplicates, merges).register(site);
        new RulePages(all.records.tables).register(site);
    }
}
