package dev.lastro.index.collection;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

/** Each finder is one statement, so an alias is never seen apart from the generations it may point to. */
interface CollectionRows extends JpaRepository<CollectionRow, Integer> {

    @Query("select c from CollectionRow c left join fetch c.generations where c.name = :name")
    Optional<CollectionRow> findByName(String name);

    @Query("select c from CollectionRow c left join fetch c.generations where c.deletedName is null order by c.name")
    List<CollectionRow> findAllByOrderByName();
}
