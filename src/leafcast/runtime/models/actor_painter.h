#pragma once

#include "leafcast/runtime/models/actors.h"
#include "leafcast/runtime/models/sprite.h"
#include "leafcast/runtime/pose.h"

namespace leafcast {

/// A simpler shape's skin and shading are only near enough for a thing that is this small.
inline constexpr float kMostSimplifiedPixels = 96;

/// How far a simpler shape may stray at that range, in the model's units. It is a pixel: half of
/// the frame's tolerance, since a model does not morph.
inline float pixel_at(const Frame& frame, const Actor& actor, float range) {
    return range * frame.tolerance / (2 * std::abs(actor.scale));
}

/// Turns one actor that is in view into meshes, or into polygons if it is translucent or a sprite.
/// It keeps the frame's `mesh_points` up to date.
class ActorPainter {
public:
    ActorPainter(Frame& frame, Actors& actors, uint32_t index, FramePools& pools);

    void paint();
    /// With shapes that stray by up to `error`, into the actor's KeptPoses. A `rough` pose is not
    /// between two frames. Returns whether the meshes stay right for as long as the actor stands
    /// so.
    bool paint_to_keep(float error, bool rough);
    [[nodiscard]] ActorCost cost_at(float error) const;

    /// Adds an actor's cached meshes, whose points are already in the pool.
    static void add_meshes(Frame& frame, std::span<const Mesh> meshes, uint32_t index,
                           FramePools& pools);

private:
    bool is_hidden_glow();
    void paint_sprite();
    void paint_image(const SpriteImage& image, const SpriteAxes& axes, const Glow& glow);
    [[nodiscard]] const BodyShape& shape_to_show(const BodyPart& part, float error) const;
    void pose_all();
    [[nodiscard]] float frame_to_show() const;
    bool take_points(const BodyShape& shape);
    void paint_model(const ActorLight& light);
    void paint_rig(const ActorLight& light);
    [[nodiscard]] Mesh mesh_of(const ModelMesh& source, const ActorLight& light) const;
    void add_mesh(const Mesh& mesh);
    void add_shell(const BodyShape& shape, const Pose& pose);
    void add_chrome(const Mesh& mesh, const BodyShape& shape, const Pose& pose);

    Frame& frame_;
    const Level& level_;
    Actors& actors_;
    uint32_t index_;
    const Actor& actor_;
    Model model_;
    FramePools& pools_;
    float error_ = 0;
    bool is_rough_ = false, keeps_ = false;
    bool is_steady_ = true;
    Range points_{};  ///< of the shape in hand
};

}  // namespace leafcast
