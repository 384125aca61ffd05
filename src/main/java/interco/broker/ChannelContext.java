package interco.broker;

import interco.access.Company;
import interco.broker.spi.Network;
import interco.broker.spi.Transfer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one company's channel is given. */
record ChannelContext(
        Channels.Surroundings around, Answering answering, Company owner, String transfer, Map<String, String> settings)
        implements Transfer.Context {
    private static final Duration KEPT = Duration.ofMinutes(15);

    /** Parts are kept before anything proves their sender. */
    private static final long MOST_BYTES = 128L * 1024 * 1024;

    /** What a part counts for at least, which bounds their number too. */
    private static final int LEAST_BYTES = 256 * 1024;

    @Override
    public String company() {
        return owner.token();
    }

    @Override
    public Network network() {
        return around.network();
    }

    @Override
    public Optional<String> url() {
        return around.publicUrl().get().map(url -> url + Channels.PATH + "/" + transfer + "/" + owner.token());
    }

    @Override
    public byte[] key() {
        return around.vault().derive(owner.id(), "transfer " + transfer);
    }

    @Override
    public boolean knows(String link) {
        return answering.knows(owner.id(), transfer, link);
    }

    @Override
    public byte[] answer(Transfer.Call call) {
        return answering.answer(transfer, call);
    }

    @Override
    public boolean keep(String name, int part, byte[] bytes) {
        if (bytes.length > 0) {
            makeRoom(bytes.length);
        }
        return around.database()
                .in(
                        owner.id(),
                        tx -> tx.update("""
                with expired as (
                    delete from transfer_part where ctid = any (array(
                        select ctid from transfer_part where company_id = :company and expires_at <= :now for update skip locked)))
                insert into transfer_part (company_id, name, part, bytes, expires_at) values (:company, :name, :part, :bytes, :expires)
                on conflict do nothing""")
                                        .bind("name", transfer + " " + name)
                                        .bind("part", part)
                                        .bind("bytes", bytes)
                                        .bind("expires", tx.now().plus(KEPT))
                                        .execute()
                                == 1);
    }

    /** The oldest go: an honest sender's parts are taken within seconds, and a refusal would let one flood block them for long. */
    private void makeRoom(int bytes) {
        around.database()
                .run(
                        owner.id(),
                        tx -> tx.update("""
                delete from transfer_part where ctid = any (array(
                    select ctid from transfer_part where company_id = :company and (name, part) in (
                        select name, part from (
                            select name, part, sum(greatest(octet_length(bytes), :least)) over (order by expires_at desc, name, part) as total
                            from transfer_part where company_id = :company and octet_length(bytes) > 0) as kept
                        where total > :room)
                    for update skip locked))""")
                                .bind("least", LEAST_BYTES)
                                .bind("room", MOST_BYTES - Math.max(bytes, LEAST_BYTES))
                                .execute());
    }

    @Override
    public Optional<List<byte[]>> take(String name, int parts) {
        List<byte[]> taken = around.database()
                .in(
                        owner.id(),
                        tx -> tx.query("""
                with taken as (
                    delete from transfer_part
                    where company_id = :company and name = :name
                      and (select count(*) from transfer_part where company_id = :company and name = :name) = :parts
                    returning part, bytes)
                select bytes from taken order by part""")
                                .bind("name", transfer + " " + name)
                                .bind("parts", parts)
                                .mapTo(byte[].class)
                                .list());
        return taken.size() == parts ? Optional.of(taken) : Optional.empty();
    }

    @Override
    public String toString() {
        return transfer;
    }
}
