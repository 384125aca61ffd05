package interco.intake.apply;

import interco.access.Actor;

/** What people can do about the held records of one kind of source. */
public interface Decisions {
    HeldDecisions.Result decide(Actor actor, long source, HeldDecisions.Request request);

    void retry(Actor actor, long source);
}
