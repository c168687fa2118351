/* The kernel's description of ELF, and what programs that read their own libraries add to it. */
#pragma once

#include <sys/cdefs.h>
#include <linux/elf.h>
#include <linux/elf-em.h>
#include <bits/auxvec.h>

typedef Elf32_Half Elf32_Section;
typedef Elf64_Half Elf64_Section;
typedef Elf32_Word Elf32_Relr;
typedef Elf64_Xword Elf64_Relr;

typedef struct { __u32 a_type; union { __u32 a_val; } a_un; } Elf32_auxv_t;
typedef struct { __u64 a_type; union { __u64 a_val; } a_un; } Elf64_auxv_t;

typedef struct {
  Elf32_Half vn_version, vn_cnt;
  Elf32_Word vn_file, vn_aux, vn_next;
} Elf32_Verneed, Elf64_Verneed;

typedef struct {
  Elf32_Word vna_hash;
  Elf32_Half vna_flags, vna_other;
  Elf32_Word vna_name, vna_next;
} Elf32_Vernaux, Elf64_Vernaux;

#define VERSYM_VERSION 0x7fff
#define VERSYM_HIDDEN 0x8000
#define VER_NDX_LOCAL 0
#define VER_NDX_GLOBAL 1
#define SHF_COMPRESSED 0x800
#define ELF_NOTE_GNU "GNU"
#define EI_ABIVERSION 8
#undef EI_PAD
#define EI_PAD 9
#define ELFOSABI_SYSV 0
#define ELFOSABI_GNU 3
#define STB_GNU_UNIQUE 10
#define STT_GNU_IFUNC 10
#define SHN_XINDEX 0xffff
#define NT_GNU_ABI_TAG 1
#define NT_GNU_BUILD_ID 3
#define PT_ARM_EXIDX 0x70000001
#define SHT_INIT_ARRAY 14
#define SHT_FINI_ARRAY 15
#define SHT_GNU_HASH 0x6ffffff6
#define SHT_GNU_verdef 0x6ffffffd
#define SHT_GNU_verneed 0x6ffffffe
#define SHT_GNU_versym 0x6fffffff
#define STV_DEFAULT 0
#define STV_INTERNAL 1
#define STV_HIDDEN 2
#define STV_PROTECTED 3
#define DT_BIND_NOW 24
#define DT_INIT_ARRAY 25
#define DT_FINI_ARRAY 26
#define DT_INIT_ARRAYSZ 27
#define DT_FINI_ARRAYSZ 28
#define DT_RUNPATH 29
#define DT_FLAGS 30
#define DT_PREINIT_ARRAY 32
#define DT_PREINIT_ARRAYSZ 33
#define DT_RELRSZ 35
#define DT_RELR 36
#define DT_RELRENT 37
#define DT_ANDROID_REL 0x6000000f
#define DT_ANDROID_RELSZ 0x60000010
#define DT_ANDROID_RELA 0x60000011
#define DT_ANDROID_RELASZ 0x60000012
#define R_AARCH64_ABS64 257
#define R_AARCH64_GLOB_DAT 1025
#define R_AARCH64_JUMP_SLOT 1026
#define R_AARCH64_RELATIVE 1027
#define R_ARM_ABS32 2
#define R_ARM_GLOB_DAT 21
#define R_ARM_JUMP_SLOT 22
#define R_ARM_RELATIVE 23
#define R_X86_64_64 1
#define R_X86_64_GLOB_DAT 6
#define R_X86_64_JUMP_SLOT 7
#define R_X86_64_RELATIVE 8
#define R_386_32 1
#define R_386_GLOB_DAT 6
#define R_386_JMP_SLOT 7
#define R_386_RELATIVE 8
#define ELF32_ST_VISIBILITY(other) ((other) & 3)
#define ELF64_ST_VISIBILITY(other) ((other) & 3)
