package com.example.faq;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** Counts the changes to one id. It is never deleted, so the count goes on when the id is made again. */
@Entity
class SearchRevision {

    @Id
    String id;

    long latest;

    /** The highest that Lastro has confirmed. */
    long published;
}
