#pragma once

#include "leafcast/runtime/session.h"

namespace leafcast {

/// A run through levels that lead to each other. It follows their exits, keeps the state of each
/// level that the player has left, and holds the last save. Maps' names are in lower case, with no
/// folder or extension.
class Campaign {
public:
    /// What a Campaign needs from its program: levels, and memory for its saves.
    class Host {
    public:
        /// The two buffers: the saves of the levels that were left, and the last save.
        enum class Store : uint8_t { Visited, LastSave };

        /// Loads a map's level, while the current one stays in use. Returns null if it cannot.
        virtual const Level* open(std::string_view map) = 0;
        /// Like open(), but called at an exit, where the level is not read before start(). A host
        /// with memory for only one level need only check that the map exists.
        virtual bool find(std::string_view map) { return open(map) != nullptr; }
        /// Starts the level that was last opened or found, in place of the current one.
        virtual Session& start() = 0;
        /// Returns a store with at least `bytes` bytes, aligned to four, keeping its earlier
        /// contents. It may return fewer; the levels that were left longest ago are then forgotten.
        virtual std::span<std::byte> room(Store store, size_t bytes) = 0;

    protected:
        ~Host() = default;
    };

    /// What follow() did: nothing, changed level, went back to the last save, or met an exit whose
    /// level could not be opened.
    enum class Turn : uint8_t { None, Arrived, WentBack, Stuck };

    /// `session` must be playing `map`. Its present state becomes the first save.
    Campaign(Host& host, Session& session, std::string_view map);

    [[nodiscard]] Session& session() const { return *session_; }
    [[nodiscard]] std::string_view map() const { return map_.view(); }

    /// Carries out the level's requests for an exit, an autosave or a restart. Call it after each
    /// step or advance, once the events have been read: afterwards session() may be a different
    /// one.
    Turn follow();

    /// The size of a save, which holds this level and all those that were left.
    [[nodiscard]] size_t save_bytes() const { return session_->save_bytes() + visited_.size(); }
    /// Writes a save, and keeps a copy as the last save. `out` must have save_bytes() bytes,
    /// aligned to four.
    void save(std::span<std::byte> out);
    /// Loads a save, which becomes the last save. One that shares no level with this campaign gives
    /// SaveFault::OtherLevel. After a fault, nothing has changed.
    [[nodiscard]] SaveFault load(std::span<const std::byte> save);
    /// Returns to the last save that was made or loaded, or else to where the player entered the
    /// level. Returns whether it could.
    bool go_back();

    /// Makes the present state the last save, and returns its bytes. They are empty if the host has
    /// no room.
    std::span<const std::byte> checkpoint();
    /// Discards the last save, and returns its memory for the caller to fill and pass to resume().
    /// The result may be smaller than `bytes`.
    std::span<std::byte> room_to_resume(size_t bytes);
    /// Like load(), but accepts a save of any level that the host can find. If that level has
    /// changed since, it returns a fault and leaves the player at the level's start.
    [[nodiscard]] SaveFault resume(std::span<std::byte> save);

private:
    bool take_exit(const Exit& exit);
    void remember_level();
    void forget(std::span<const std::byte> part);
    void keep_visited(std::span<const std::byte> save);
    void write(std::span<std::byte> out) const;
    void keep_as_last(std::span<const std::byte> save);
    SaveFault restore(std::span<const std::byte> save);

    Host& host_;
    Session* session_;
    ShortName map_;
    std::span<std::byte> visited_;  ///< saves of the levels that were left, the oldest first
    std::span<std::byte> last_save_;
};

}  // namespace leafcast
