package com.example.desk;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Entity
class Article {

    @Id
    String id = "";

    String title = "";
    String text = "";

    /** What became of its last write: queued, indexed or failed. */
    String badge = "";

    @Nullable
    UUID writeId;
}
