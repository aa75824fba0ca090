// Input that exceeds one of these limits is refused. Each is well above what real files need;
// docs/formats.md lists them.
#pragma once

#include <cstdint>

namespace leafcast::limits {

inline constexpr uint64_t kFileBytes = uint64_t{512} << 20;
/// The size of a text file: a list, a script or a file of definitions.
inline constexpr uint64_t kTextBytes = 8U << 20;
/// Records of any one kind: planes, nodes, leaves, faces, vertices, archive entries...
inline constexpr uint32_t kRecords = (1U << 22) - 1;
inline constexpr uint32_t kTextures = 1U << 15;
inline constexpr uint32_t kEntities = 1U << 17;
/// The keys of one entity. Looking up a key goes through them all.
inline constexpr uint32_t kEntityKeys = 4096;
inline constexpr uint32_t kFaceCorners = 256;
/// The corners of all faces; and, counted separately, the faces that all leaves list.
inline constexpr uint32_t kReferences = 1U << 25;
inline constexpr uint32_t kTreeDepth = 2048;
inline constexpr uint32_t kVisBytes = (1U << 28) - 1;
inline constexpr float kCoordinate = 1 << 22;
/// A picture with a longer side is shrunk as it is read, provided that it has at most kImagePixels.
inline constexpr uint32_t kTextureSide = 4096;
inline constexpr uint64_t kImagePixels = 1U << 27;
inline constexpr uint32_t kLightmapSide = 1023;
/// The texels of all textures, and the luxels (samples) of all lightmaps, in one level.
inline constexpr uint64_t kTexels = 1U << 28;
inline constexpr uint64_t kLuxels = 1U << 26;
/// A level's textures, including those of its models, sprites and decals.
inline constexpr uint32_t kLevelTextures = 4 * kTextures;
inline constexpr uint32_t kDecals = 1U << 14;
inline constexpr uint64_t kGridCells = 1U << 25;
inline constexpr uint32_t kTargets = 1U << 16;
inline constexpr uint32_t kDoors = 1U << 14;
inline constexpr uint32_t kBeams = 1U << 12;
inline constexpr uint32_t kEmitters = 1U << 14;
/// Applies separately to monsters, scripts, makers, pushables, exits, and the triggers that feel
/// monsters or pushables.
inline constexpr uint32_t kMonsters = 1U << 12;
/// Pairs of a script and a monster that it may pick; and, counted separately, their events.
inline constexpr uint32_t kCastings = 1U << 18;
/// Pairs of an output and an entity that it reaches.
inline constexpr uint64_t kLinks = 1U << 22;
/// Brush entities times the models, sprites and decals that are traced against them.
inline constexpr uint64_t kBrushPairs = 1U << 23;
/// The brushes, nodes and corners that are tested while items drop to the floor.
inline constexpr uint64_t kFloorSteps = 1U << 25;
/// The samples of all of a level's sounds, with their channels mixed into one.
inline constexpr uint64_t kLevelSamples = 1U << 27;
/// The vertices and triangles together, of all the glTF files that a level places.
inline constexpr uint64_t kLevelGltfRecords = 1U << 23;

/// A step delivers no more signals once they have reached this many entities. The rest wait.
inline constexpr uint32_t kReceptionsAStep = 1U << 15;
/// How long a level may be simulated before it is first shown.
inline constexpr float kRunUpSeconds = 3600;
/// How long a script of the `play` command may run in all.
inline constexpr float kScriptSeconds = 4 * 3600;

// In one sound.
inline constexpr uint32_t kSoundRate = 384000;
inline constexpr uint64_t kSoundSamples = 1U << 26;

// In one model or sprite.
inline constexpr uint32_t kBones = 256;
inline constexpr uint32_t kSequences = 4096;
inline constexpr uint32_t kFrames = 1U << 14;
inline constexpr uint32_t kBlends = 16;
inline constexpr uint32_t kSkins = 1024;
/// Applies separately to body parts, a part's submodels, a submodel's meshes, skin families,
/// controllers and the like.
inline constexpr uint32_t kModelParts = 256;
inline constexpr uint32_t kShapePoints = 1U << 16;
inline constexpr uint32_t kModelTriangles = 1U << 20;
inline constexpr uint32_t kModelWords = 1U << 26;
/// A studio model's records may share bytes. In all they may refer to this many times the size of
/// its files.
inline constexpr uint32_t kReuse = 8;

// In one glTF file that is read. A mesh counts each time that it is placed.
inline constexpr uint32_t kRigJoints = (1U << 16) - 1;
inline constexpr uint32_t kRigPrimitives = 1U << 16;
inline constexpr uint32_t kRigPoints = 1U << 21;
inline constexpr uint32_t kRigTriangles = 1U << 21;
inline constexpr uint64_t kRigNumbers = 1U << 27;
inline constexpr uint32_t kJsonDepth = 256;
/// The pixels of all its images, before they are shrunk.
inline constexpr uint64_t kGltfPixels = 1U << 30;

// In one open world. A prototype's triangles count once.
inline constexpr uint32_t kLandTriangles = 1U << 22;
inline constexpr uint32_t kInstances = 1U << 18;
inline constexpr uint32_t kInstancePoints = 1U << 24;
inline constexpr uint32_t kCastModels = 256;
inline constexpr uint32_t kWorldActors = 1U << 14;

// In one map's source.
inline constexpr uint32_t kBrushSides = 256;
inline constexpr uint32_t kSourceSides = 1U << 20;
inline constexpr float kBrushCoordinate = 1 << 17;
inline constexpr uint32_t kCompiledFaces = 1U << 19;
inline constexpr uint32_t kCompiledLuxels = 1U << 23;
inline constexpr uint32_t kLamps = 1U << 16;
inline constexpr uint32_t kBounces = 100;
inline constexpr uint32_t kVisCells = 1U << 15;

// In one exported file.
inline constexpr uint64_t kGltfBytes = uint64_t{1} << 30;
inline constexpr uint32_t kGltfNodes = 1U << 20;
inline constexpr uint64_t kGltfKeys = 1U << 25;

inline constexpr uint32_t kPictureSide = 16384;
inline constexpr uint64_t kPicturePixels = 1U << 27;

}  // namespace leafcast::limits
