package dev.lastro.server.api.write;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.BrokerUnavailableException;
import dev.lastro.producer.InvalidDocumentException;
import dev.lastro.producer.PublishException;
import dev.lastro.producer.QueueFullException;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.server.api.broker.LaneAdmission;
import dev.lastro.server.api.error.ApiException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * Puts a write into its lane, within its tenant's share. If others have filled the queue, or it is a delete, it goes
 * straight to the table of letters, where it awaits its turn as if a worker had deferred it.
 */
@Component
class LaneSender {

    private final AmqpLastroProducer producer;
    private final LaneAdmission admission;
    private final LaneShares shares;
    private final RetryAdvice advice;
    private final ApiLetters letters;

    LaneSender(
            AmqpLastroProducer producer,
            LaneAdmission admission,
            LaneShares shares,
            RetryAdvice advice,
            ApiLetters letters) {
        this.producer = producer;
        this.admission = admission;
        this.shares = shares;
        this.advice = advice;
        this.letters = letters;
    }

    /** Does not wait for the confirm. The result is what {@link #settle} takes: empty if the broker has the write. */
    CompletableFuture<Optional<PublishException>> send(FingerprintedWrite fingerprinted, Lane lane) {
        String tenant = fingerprinted.key().tenant();
        if (!fingerprinted.isDelete() && shares.isUsedUp(lane, tenant)) {
            return CompletableFuture.completedFuture(Optional.of(new QueueFullException(lane)));
        }
        return producer.send(fingerprinted.write(), lane).handle((confirmation, failure) -> {
            admission.note(lane, failure);
            if (failure == null) {
                shares.add(lane, tenant);
            }
            return Optional.ofNullable((PublishException) failure);
        });
    }

    /** On the request's thread, since it may need PostgreSQL. */
    WriteResult settle(FingerprintedWrite fingerprinted, Optional<PublishException> refusal) {
        return refusal.filter(
                        cause -> !(cause instanceof QueueFullException full && overflows(fingerprinted, full.lane())))
                .<WriteResult>map(
                        cause -> new WriteResult.Refused(fingerprinted.key().id(), explain(cause)))
                .orElseGet(() -> WriteResult.Queued.of(fingerprinted.write()));
    }

    private boolean overflows(FingerprintedWrite fingerprinted, Lane lane) {
        String tenant = fingerprinted.key().tenant();
        boolean deferred =
                (fingerprinted.isDelete() || (!shares.isUsedUp(lane, tenant) && shares.deservesRoom(lane, tenant)))
                        && letters.defer(fingerprinted, lane);
        if (deferred) {
            shares.add(lane, tenant);
        }
        return deferred;
    }

    private ApiException explain(PublishException refusal) {
        String detail = String.valueOf(refusal.getMessage());
        return switch (refusal) {
            case QueueFullException full ->
                new ApiException(ErrorCode.QUEUE_FULL, detail, advice.untilRoomIn(full.lane()));
            case BrokerUnavailableException down ->
                new ApiException(ErrorCode.BROKER_UNAVAILABLE, detail, advice.untilBrokerReturns());
            case InvalidDocumentException invalid ->
                invalid.code().equals(InvalidWriteException.TOO_LARGE)
                        ? ApiException.tooLarge(detail)
                        : ApiException.invalid(detail);
        };
    }
}
