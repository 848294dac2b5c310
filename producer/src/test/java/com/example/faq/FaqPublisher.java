package com.example.faq;

import dev.lastro.producer.Deletion;
import dev.lastro.producer.Document;
import dev.lastro.producer.InvalidDocumentException;
import dev.lastro.producer.LastroProducer;
import dev.lastro.producer.PublishException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

@Component
class FaqPublisher {

    private static final Logger LOG = LoggerFactory.getLogger(FaqPublisher.class);

    private final LastroProducer producer;
    private final SearchRevisions revisions;

    FaqPublisher(LastroProducer producer, SearchRevisions revisions) {
        this.producer = producer;
        this.revisions = revisions;
    }

    /** Runs once the transaction has committed, and not at all after a rollback. */
    @Async
    @TransactionalEventListener
    public void changed(SearchRevisions.Changed event) {
        publish(event.id());
    }

    /** Sends what a refusal or a crash has left behind. */
    @Scheduled(initialDelayString = "${faq.sweep:1m}", fixedDelayString = "${faq.sweep:1m}")
    public void sweep() {
        revisions.unpublished().forEach(this::publish);
    }

    private void publish(String id) {
        SearchRevisions.Snapshot now = revisions.snapshot(id);
        try {
            if (now.faq() == null || !tryUpsert(now.faq(), now.revision())) {
                producer.delete(Deletion.of(id).version(now.revision()));
            }
            revisions.markPublished(id, now.revision());
        } catch (PublishException e) {
            LOG.warn("{} is left for the next sweep: {}", id, e.getMessage());
        }
    }

    /** False for an entity that cannot be indexed, such as one that nobody may read. Its older text must then go too. */
    private boolean tryUpsert(Faq faq, long revision) {
        Document.Builder document = Document.builder(faq.id).text(faq.answer).version(revision);
        if (faq.restricted) {
            document.groups(List.copyOf(faq.readers));
        }
        try {
            producer.upsert(document.build());
            return true;
        } catch (InvalidDocumentException e) {
            LOG.warn("{} is taken out of search: {}", faq.id, e.getMessage());
            return false;
        }
    }
}
