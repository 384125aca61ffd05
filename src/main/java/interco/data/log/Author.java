package interco.data.log;

import interco.access.Actor;
import interco.access.Caller;
import interco.access.Intent;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a change set, and how.
 *
 * @param caller null where a source writes
 * @param reverts the change set that this one undoes
 */
public record Author(
        int company,
        String name,
        Via via,
        @Nullable String note,
        @Nullable Caller caller,
        @Nullable Long reverts,
        Intent intent) {
    public Author {
        name = intent.granted() == null ? name : intent.granted().author();
    }

    public Author(
            int company, String name, Via via, @Nullable String note, @Nullable Caller caller, @Nullable Long reverts) {
        this(company, name, via, note, caller, reverts, Intent.NONE);
    }

    public enum Via {
        FORM,
        API,
        IMPORT,
        SUBSCRIPTION,
        WEBHOOK,
        FEED,
        SYNC,
        REVERT,
        MERGE,
        REQUEST
    }

    public static Author of(Actor actor, Via via) {
        return of(actor, via, null);
    }

    public static Author of(Actor actor, Via via, @Nullable String note) {
        return new Author(
                actor.companyId(), actor.caller().signature(), via, note, actor.caller(), null, actor.intent());
    }
}
