package com.example.faq;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.util.HashSet;
import java.util.Set;

@Entity
class Faq {

    @Id
    String id;

    @Version
    Long version;

    String answer;

    /** Whether only its readers may find it. */
    boolean restricted;

    @ElementCollection(fetch = FetchType.EAGER)
    Set<String> readers = new HashSet<>();
}
