package com.example.faq;

import jakarta.persistence.EntityManager;
import java.util.HashSet;
import java.util.Set;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The service's own work. Each change that search must follow raises the id's revision in the same transaction. */
@Service
@Transactional
class Faqs {

    private final EntityManager entities;
    private final SearchRevisions revisions;

    Faqs(EntityManager entities, SearchRevisions revisions) {
        this.entities = entities;
        this.revisions = revisions;
    }

    public void create(String id, String answer) {
        Faq faq = new Faq();
        faq.id = id;
        faq.answer = answer;
        entities.persist(faq);
        revisions.raise(id);
    }

    public void edit(String id, String answer) {
        entities.find(Faq.class, id).answer = answer;
        revisions.raise(id);
    }

    public void restrict(String id, Set<String> readers) {
        Faq faq = entities.find(Faq.class, id);
        faq.restricted = true;
        faq.readers = new HashSet<>(readers);
        revisions.raise(id);
    }

    public void delete(String id) {
        entities.remove(entities.find(Faq.class, id));
        revisions.raise(id);
    }
}
