package com.example.faq;

import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Repository
@Transactional
class SearchRevisions {

    record Changed(String id) {}

    /** The entity as it stood at that revision; null if it was deleted. */
    record Snapshot(long revision, Faq faq) {}

    private final EntityManager entities;
    private final ApplicationEventPublisher events;

    SearchRevisions(EntityManager entities, ApplicationEventPublisher events) {
        this.entities = entities;
        this.events = events;
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public void raise(String id) {
        SearchRevision revision = entities.find(SearchRevision.class, id, LockModeType.PESSIMISTIC_WRITE);
        if (revision == null) {
            revision = new SearchRevision();
            revision.id = id;
            entities.persist(revision);
        }
        revision.latest++;
        events.publishEvent(new Changed(id));
    }

    /** The lock keeps any change from committing between the two reads. */
    public Snapshot snapshot(String id) {
        SearchRevision revision = entities.find(SearchRevision.class, id, LockModeType.PESSIMISTIC_WRITE);
        return new Snapshot(revision.latest, entities.find(Faq.class, id));
    }

    public void markPublished(String id, long revision) {
        entities.createQuery("update SearchRevision set published = :revision where id = :id and published < :revision")
                .setParameter("id", id)
                .setParameter("revision", revision)
                .executeUpdate();
    }

    public List<String> unpublished() {
        return entities.createQuery("select id from SearchRevision where published < latest", String.class)
                .setMaxResults(1_000)
                .getResultList();
    }
}
