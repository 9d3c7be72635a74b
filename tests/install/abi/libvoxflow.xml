<abi-corpus version='2.1' soname='libvoxflow.so.0'>
  <elf-function-symbols>
    <elf-symbol name='vf_affine_apply' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_affine_invert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_affine_then' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_choose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_from_json' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_memory_use' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_to_json' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_trim' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_device_type_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_devices' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_devices_match' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_error_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_error_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_file_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_filter_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_filter_help' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_filter_to_json' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_filters' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_grid_index_to_world' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_grid_make' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_grid_matches' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_grid_place' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_grid_voxel_volume' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_grid_voxels' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_is_lazy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_meta' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_meta_key' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_new_deferred' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_new_lazy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_region' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_set_meta' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_sweep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_unref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_wrap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_image_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_copy_component' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_device' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_discard' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_discard_image' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_image' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_input_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_input_table' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_is_first_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_is_gpu' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_keep_waiting' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_offset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_output' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_plan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_program' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_scratch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_set_output' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_set_output_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_set_output_table' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_stencil' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_job_zeros' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_new_like' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_triangle_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_triangle_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_unref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_vertex_buffer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_vertex_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_mesh_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_chain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_check' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_dot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_end_streams' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_frames' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_image' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_outline' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_profile' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_receive' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_run' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_set_frames' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_set_image' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_set_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_set_param' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_set_table' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_pipeline_table' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_emit_frames' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_frame_range' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_frames' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_halo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_history' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_input_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_input_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_new_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_output' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_output_like_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_scratch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_set_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_voxels' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plan_warn' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plugin_files' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_plugin_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_program_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_program_define' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_program_define_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_program_launch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_program_spans' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_program_workers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_region_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_region_whole' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_shape_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_shape_validate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_add_row' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_column_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_columns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_ref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_rows' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_set_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_table_unref' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_type_is_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_type_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_type_max' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_type_min' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_type_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_type_store' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_voxel_code' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_voxel_constant' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_voxel_plan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='vf_voxel_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <elf-variable-symbols>
    <elf-symbol name='vf_type_names' size='256' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='../core/base/error.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='vf_status' id='fc7ed90b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_OK' value='0'/>
      <enumerator name='VF_EUSAGE' value='1'/>
      <enumerator name='VF_EIO' value='2'/>
      <enumerator name='VF_EFORMAT' value='3'/>
      <enumerator name='VF_EDATA' value='4'/>
      <enumerator name='VF_EDEVICE' value='5'/>
      <enumerator name='VF_ENOMEM' value='6'/>
      <enumerator name='VF_ECANCELLED' value='7'/>
      <enumerator name='VF_END' value='8'/>
    </enum-decl>
    <typedef-decl name='vf_status' type-id='fc7ed90b' id='d2fc180f'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='vf_error_message' mangled-name='vf_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_error_message'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='vf_error_free' mangled-name='vf_error_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_error_free'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_fail' mangled-name='vf_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_fail'>
      <parameter type-id='d2fc180f'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/base/library.c' language='LANG_C11'>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <function-decl name='vf_version' mangled-name='vf_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_version'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='vf_free' mangled-name='vf_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_free'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/data/grid.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='192' id='ea00fd49'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='2' type-id='a0eb0f08' size-in-bits='768' id='96873381'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='576' id='e5e8f217'>
      <subrange length='9' type-id='f0981eeb' id='12e4273c'/>
    </array-type-def>
    <enum-decl name='vf_type' id='b1fc4381'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_U8' value='0'/>
      <enumerator name='VF_I8' value='1'/>
      <enumerator name='VF_U16' value='2'/>
      <enumerator name='VF_I16' value='3'/>
      <enumerator name='VF_U32' value='4'/>
      <enumerator name='VF_I32' value='5'/>
      <enumerator name='VF_U64' value='6'/>
      <enumerator name='VF_I64' value='7'/>
      <enumerator name='VF_F32' value='8'/>
      <enumerator name='VF_F64' value='9'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='192' id='e9ef7fc0'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='vf_affine' size-in-bits='768' is-struct='yes' visibility='default' id='8b4c97a1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='m' type-id='96873381' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_grid' size-in-bits='1216' is-struct='yes' visibility='default' id='e2144fd6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='dims' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='spacing' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='origin' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='direction' type-id='e5e8f217' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_shape' size-in-bits='1344' is-struct='yes' visibility='default' id='f8bfcf8b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='grid' type-id='cec69cb1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='type' type-id='7069066d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1248'>
        <var-decl name='components' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='labels' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='vf_affine' type-id='8b4c97a1' id='56cbad86'/>
    <typedef-decl name='vf_error' type-id='d30a49d8' id='5ecb9ef1'/>
    <typedef-decl name='vf_grid' type-id='e2144fd6' id='cec69cb1'/>
    <typedef-decl name='vf_shape' type-id='f8bfcf8b' id='aebedfc6'/>
    <typedef-decl name='vf_type' type-id='b1fc4381' id='7069066d'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='56cbad86' const='yes' id='7c5e1236'/>
    <pointer-type-def type-id='7c5e1236' size-in-bits='64' id='e4168214'/>
    <qualified-type-def type-id='cec69cb1' const='yes' id='98f36701'/>
    <pointer-type-def type-id='98f36701' size-in-bits='64' id='f22b68b1'/>
    <qualified-type-def type-id='aebedfc6' const='yes' id='e88005d6'/>
    <pointer-type-def type-id='e88005d6' size-in-bits='64' id='fd896bb4'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='5ecb9ef1' size-in-bits='64' id='630f602e'/>
    <pointer-type-def type-id='630f602e' size-in-bits='64' id='f534264c'/>
    <pointer-type-def type-id='cec69cb1' size-in-bits='64' id='20cf88dc'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49d8'/>
    <function-decl name='vf_grid_make' mangled-name='vf_grid_make' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_grid_make'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='cec69cb1'/>
    </function-decl>
    <function-decl name='vf_grid_voxels' mangled-name='vf_grid_voxels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_grid_voxels'>
      <parameter type-id='f22b68b1'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='vf_grid_index_to_world' mangled-name='vf_grid_index_to_world' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_grid_index_to_world'>
      <parameter type-id='f22b68b1'/>
      <return type-id='56cbad86'/>
    </function-decl>
    <function-decl name='vf_grid_place' mangled-name='vf_grid_place' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_grid_place'>
      <parameter type-id='20cf88dc'/>
      <parameter type-id='e4168214'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_grid_voxel_volume' mangled-name='vf_grid_voxel_volume' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_grid_voxel_volume'>
      <parameter type-id='f22b68b1'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='vf_affine_invert' mangled-name='vf_affine_invert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_affine_invert'>
      <parameter type-id='e4168214'/>
      <return type-id='56cbad86'/>
    </function-decl>
    <function-decl name='vf_affine_then' mangled-name='vf_affine_then' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_affine_then'>
      <parameter type-id='e4168214'/>
      <parameter type-id='e4168214'/>
      <return type-id='56cbad86'/>
    </function-decl>
    <function-decl name='vf_affine_apply' mangled-name='vf_affine_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_affine_apply'>
      <parameter type-id='e4168214'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='7408d286'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_grid_matches' mangled-name='vf_grid_matches' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_grid_matches'>
      <parameter type-id='f22b68b1'/>
      <parameter type-id='f22b68b1'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vf_shape_validate' mangled-name='vf_shape_validate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_shape_validate'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_shape_bytes' mangled-name='vf_shape_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_shape_bytes'>
      <parameter type-id='fd896bb4'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/data/image.c' language='LANG_C11'>
    <typedef-decl name='vf_buffer' type-id='f90bed78' id='280aca9b'/>
    <typedef-decl name='vf_load_fn' type-id='fef7564d' id='95b44e86'/>
    <typedef-decl name='vf_release_fn' type-id='c5c76c9c' id='e76a6f93'/>
    <pointer-type-def type-id='280aca9b' size-in-bits='64' id='19eb81ee'/>
    <pointer-type-def type-id='95b44e86' size-in-bits='64' id='9d0c55d3'/>
    <pointer-type-def type-id='e76a6f93' size-in-bits='64' id='ed0f28ea'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='vf_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='f90bed78'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49d9'/>
    <function-decl name='vf_image_new' mangled-name='vf_image_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_new'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_new_deferred' mangled-name='vf_image_new_deferred' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_new_deferred'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='9d0c55d3'/>
      <parameter type-id='ed0f28ea'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_wrap' mangled-name='vf_image_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_wrap'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ed0f28ea'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_ref' mangled-name='vf_image_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_ref'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_image_unref' mangled-name='vf_image_unref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_unref'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_image_shape' mangled-name='vf_image_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_shape'>
      <return type-id='fd896bb4'/>
    </function-decl>
    <function-decl name='vf_image_buffer' mangled-name='vf_image_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_buffer'>
      <return type-id='19eb81ee'/>
    </function-decl>
    <function-decl name='vf_image_read' mangled-name='vf_image_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_read'>
      <parameter type-id='63e171df'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_write' mangled-name='vf_image_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_write'>
      <parameter type-id='63e171df'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_meta' mangled-name='vf_image_meta' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_meta'>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='vf_image_meta_key' mangled-name='vf_image_meta_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_meta_key'>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='vf_image_set_meta' mangled-name='vf_image_set_meta' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_set_meta'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='fef7564d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../core/data/mesh.c' language='LANG_C11'>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <pointer-type-def type-id='bc47ccdc' size-in-bits='64' id='5b07a742'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a6798dcc' size-in-bits='64' id='f75a6112'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='361f7a7d' size-in-bits='64' id='8a8d96f5'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='90421557' size-in-bits='64' id='9507d3c7'/>
    <class-decl name='vf_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='f90bed79'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49da'/>
    <function-decl name='vf_mesh_new' mangled-name='vf_mesh_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_new'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_mesh_new_like' mangled-name='vf_mesh_new_like' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_new_like'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_mesh_ref' mangled-name='vf_mesh_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_ref'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_mesh_unref' mangled-name='vf_mesh_unref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_unref'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_mesh_vertex_count' mangled-name='vf_mesh_vertex_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_vertex_count'>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='vf_mesh_triangle_count' mangled-name='vf_mesh_triangle_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_triangle_count'>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='vf_mesh_vertex_buffer' mangled-name='vf_mesh_vertex_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_vertex_buffer'>
      <return type-id='19eb81ee'/>
    </function-decl>
    <function-decl name='vf_mesh_triangle_buffer' mangled-name='vf_mesh_triangle_buffer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_triangle_buffer'>
      <return type-id='19eb81ee'/>
    </function-decl>
    <function-decl name='vf_mesh_read' mangled-name='vf_mesh_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_read'>
      <parameter type-id='5b07a742'/>
      <parameter type-id='f75a6112'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_mesh_write' mangled-name='vf_mesh_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_mesh_write'>
      <parameter type-id='8a8d96f5'/>
      <parameter type-id='9507d3c7'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/data/region.c' language='LANG_C11'>
    <class-decl name='vf_lazy_voxels' size-in-bits='512' is-struct='yes' visibility='default' id='0d3e0330'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='load' type-id='1f49dc77' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release' type-id='ed0f28ea' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='chunk' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='in_order' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_region' size-in-bits='384' is-struct='yes' visibility='default' id='b0d1d1ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='start' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='size' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_lazy_voxels' type-id='0d3e0330' id='df41957d'/>
    <typedef-decl name='vf_part_fn' type-id='bc21c23b' id='fa401541'/>
    <typedef-decl name='vf_region' type-id='b0d1d1ba' id='1bcb9e9d'/>
    <typedef-decl name='vf_region_fn' type-id='b02b0a71' id='6bf9102a'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <qualified-type-def type-id='df41957d' const='yes' id='20cf13cd'/>
    <pointer-type-def type-id='20cf13cd' size-in-bits='64' id='8cfc54a5'/>
    <qualified-type-def type-id='1bcb9e9d' const='yes' id='dc26f4ed'/>
    <pointer-type-def type-id='dc26f4ed' size-in-bits='64' id='58535545'/>
    <pointer-type-def type-id='fa401541' size-in-bits='64' id='18be023a'/>
    <pointer-type-def type-id='6bf9102a' size-in-bits='64' id='1f49dc77'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49db'/>
    <function-decl name='vf_region_whole' mangled-name='vf_region_whole' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_region_whole'>
      <parameter type-id='fd896bb4'/>
      <return type-id='1bcb9e9d'/>
    </function-decl>
    <function-decl name='vf_region_shape' mangled-name='vf_region_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_region_shape'>
      <parameter type-id='58535545'/>
      <parameter type-id='fd896bb4'/>
      <return type-id='aebedfc6'/>
    </function-decl>
    <function-decl name='vf_image_new_lazy' mangled-name='vf_image_new_lazy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_new_lazy'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='8cfc54a5'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_is_lazy' mangled-name='vf_image_is_lazy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_is_lazy'>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vf_image_region' mangled-name='vf_image_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_region'>
      <parameter type-id='58535545'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_image_sweep' mangled-name='vf_image_sweep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_image_sweep'>
      <parameter type-id='505bed1a'/>
      <parameter type-id='18be023a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-type size-in-bits='64' id='bc21c23b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='58535545'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='b02b0a71'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='58535545'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../core/data/table.c' language='LANG_C11'>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <function-decl name='vf_table_new' mangled-name='vf_table_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_new'>
      <parameter type-id='13956559'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_table_ref' mangled-name='vf_table_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_ref'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_table_unref' mangled-name='vf_table_unref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_unref'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_table_columns' mangled-name='vf_table_columns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_columns'>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='vf_table_rows' mangled-name='vf_table_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_rows'>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='vf_table_column_name' mangled-name='vf_table_column_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_column_name'>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='vf_table_add_row' mangled-name='vf_table_add_row' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_add_row'>
      <parameter type-id='a6370261'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='vf_table_set_text' mangled-name='vf_table_set_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_set_text'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_table_number' mangled-name='vf_table_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_number'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='vf_table_text' mangled-name='vf_table_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_table_text'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/data/type.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='b99c00c9' size-in-bits='2048' id='e6a0e0de'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b99c00c9' size-in-bits='infinite' id='db6559d1'>
      <subrange length='infinite' id='031f2035'/>
    </array-type-def>
    <function-decl name='vf_type_size' mangled-name='vf_type_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_type_size'>
      <parameter type-id='7069066d'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='vf_type_is_float' mangled-name='vf_type_is_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_type_is_float'>
      <parameter type-id='7069066d'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vf_type_min' mangled-name='vf_type_min' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_type_min'>
      <parameter type-id='7069066d'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='vf_type_max' mangled-name='vf_type_max' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_type_max'>
      <parameter type-id='7069066d'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='vf_type_load' mangled-name='vf_type_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_type_load'>
      <parameter type-id='7069066d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='vf_type_store' mangled-name='vf_type_store' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_type_store'>
      <parameter type-id='7069066d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <var-decl name='vf_type_names' type-id='db6559d1' mangled-name='vf_type_names' visibility='default' elf-symbol-id='vf_type_names'/>
  </abi-instr>
  <abi-instr address-size='64' path='../core/device/choice.c' language='LANG_C11'>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49dc'/>
    <function-decl name='vf_device_choose' mangled-name='vf_device_choose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_choose'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/device/criteria.c' language='LANG_C11'>
    <enum-decl name='vf_device_preference' id='f4c35a25'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_PREFER_GPU' value='0'/>
      <enumerator name='VF_PREFER_COMPUTE_UNITS' value='1'/>
      <enumerator name='VF_PREFER_MEMORY' value='2'/>
      <enumerator name='VF_PREFER_NO_SCREEN' value='3'/>
    </enum-decl>
    <class-decl name='vf_device_criteria' size-in-bits='512' is-struct='yes' visibility='default' id='4e9838f4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='types' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vendor' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fp64' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='gl_sharing' type-id='a04dc378' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='least' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='most' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='prefer' type-id='9f495db1' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='intptr_t' type-id='95e97e5f' id='33dbba72'/>
    <typedef-decl name='vf_device_criteria' type-id='4e9838f4' id='0e067c01'/>
    <typedef-decl name='vf_device_preference' type-id='f4c35a25' id='9f495db1'/>
    <qualified-type-def type-id='33dbba72' const='yes' id='ac213982'/>
    <pointer-type-def type-id='ac213982' size-in-bits='64' id='a04dc378'/>
    <qualified-type-def type-id='0e067c01' const='yes' id='6a133df1'/>
    <pointer-type-def type-id='6a133df1' size-in-bits='64' id='d74a5fc1'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49dd'/>
    <function-decl name='vf_devices_match' mangled-name='vf_devices_match' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_devices_match'>
      <parameter type-id='d74a5fc1'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/device/description.c' language='LANG_C11'>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49de'/>
    <function-decl name='vf_device_to_json' mangled-name='vf_device_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_to_json'>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='vf_device_from_json' mangled-name='vf_device_from_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_from_json'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/device/device.c' language='LANG_C11'>
    <enum-decl name='vf_device_type' id='8f583820'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_DEVICE_CPU' value='1'/>
      <enumerator name='VF_DEVICE_GPU' value='2'/>
      <enumerator name='VF_DEVICE_ACCELERATOR' value='4'/>
      <enumerator name='VF_DEVICE_HOST' value='8'/>
    </enum-decl>
    <class-decl name='vf_device_info' size-in-bits='704' is-struct='yes' visibility='default' id='4a9357ad'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='index' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='c03cd5ac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vendor' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='platform' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='driver' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='uuid' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='compute_units' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='float_lanes' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_buffer_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='local_memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='fp64' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='648'>
        <var-decl name='drives_screen' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='vf_device_info' type-id='4a9357ad' id='e3a9f0f8'/>
    <typedef-decl name='vf_device_type' type-id='8f583820' id='c03cd5ac'/>
    <qualified-type-def type-id='e3a9f0f8' const='yes' id='5b93cc48'/>
    <pointer-type-def type-id='5b93cc48' size-in-bits='64' id='8baabe46'/>
    <function-decl name='vf_device_get_info' mangled-name='vf_device_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_get_info'>
      <return type-id='8baabe46'/>
    </function-decl>
    <function-decl name='vf_device_type_name' mangled-name='vf_device_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_type_name'>
      <parameter type-id='c03cd5ac'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/device/discovery.c' language='LANG_C11'>
    <function-decl name='vf_devices' mangled-name='vf_devices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_devices'>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/executor/components.c' language='LANG_C11'>
    <typedef-decl name='vf_image' type-id='e012bb83' id='c44aa99a'/>
    <pointer-type-def type-id='c44aa99a' size-in-bits='64' id='df25c153'/>
    <class-decl name='vf_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='e012bb83'/>
    <function-decl name='vf_job_copy_component' mangled-name='vf_job_copy_component' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_copy_component'>
      <parameter type-id='df25c153'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/executor/launch.c' language='LANG_C11'>
    <enum-decl name='vf_arg_kind' id='b977850e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_ARG_END' value='0'/>
      <enumerator name='VF_ARG_VALUE' value='1'/>
      <enumerator name='VF_ARG_LOCAL' value='2'/>
      <enumerator name='VF_ARG_IN' value='3'/>
      <enumerator name='VF_ARG_OUT' value='4'/>
      <enumerator name='VF_ARG_INOUT' value='5'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='192' id='3160e158'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <class-decl name='vf_arg' size-in-bits='256' is-struct='yes' visibility='default' id='d3aa3e2e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='ba6c55da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='buffer' type-id='19eb81ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_range' size-in-bits='384' is-struct='yes' visibility='default' id='1ab105bb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='groups' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='items' type-id='3160e158' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_arg' type-id='d3aa3e2e' id='f3f50dc7'/>
    <typedef-decl name='vf_arg_kind' type-id='b977850e' id='ba6c55da'/>
    <typedef-decl name='vf_range' type-id='1ab105bb' id='0e4fe972'/>
    <qualified-type-def type-id='f3f50dc7' const='yes' id='1b8f3977'/>
    <pointer-type-def type-id='1b8f3977' size-in-bits='64' id='bf774d67'/>
    <class-decl name='vf_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='f90bed7a'/>
    <function-decl name='vf_job_program' mangled-name='vf_job_program' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_program'>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_program_add' mangled-name='vf_program_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_program_add'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_program_define' mangled-name='vf_program_define' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_program_define'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_program_define_type' mangled-name='vf_program_define_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_program_define_type'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7069066d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_program_spans' mangled-name='vf_program_spans' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_program_spans'>
      <parameter type-id='9da381c4'/>
      <return type-id='0e4fe972'/>
    </function-decl>
    <function-decl name='vf_program_workers' mangled-name='vf_program_workers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_program_workers'>
      <parameter type-id='9da381c4'/>
      <return type-id='0e4fe972'/>
    </function-decl>
    <function-decl name='vf_program_launch' mangled-name='vf_program_launch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_program_launch'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0e4fe972'/>
      <parameter type-id='bf774d67'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/executor/voxel.c' language='LANG_C11'>
    <function-decl name='vf_voxel_plan' mangled-name='vf_voxel_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_voxel_plan'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_voxel_code' mangled-name='vf_voxel_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_voxel_code'>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_voxel_constant' mangled-name='vf_voxel_constant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_voxel_constant'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7069066d'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_voxel_type' mangled-name='vf_voxel_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_voxel_type'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7069066d'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/graph/plan.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='24' id='8ac6d66a'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <enum-decl name='vf_kind' id='f8628097'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_IMAGE' value='1'/>
      <enumerator name='VF_TABLE' value='2'/>
      <enumerator name='VF_MESH' value='4'/>
      <enumerator name='VF_ANY_KIND' value='255'/>
    </enum-decl>
    <class-decl name='vf_lengths' size-in-bits='320' is-struct='yes' visibility='default' id='f0a92fdb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='ea00fd49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='in_voxels' type-id='8ac6d66a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_kind' type-id='f8628097' id='df084263'/>
    <typedef-decl name='vf_lengths' type-id='f0a92fdb' id='8b849b32'/>
    <qualified-type-def type-id='8b849b32' const='yes' id='26189582'/>
    <pointer-type-def type-id='26189582' size-in-bits='64' id='a0b39778'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49df'/>
    <function-decl name='vf_plan_input_count' mangled-name='vf_plan_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_input_count'>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='vf_plan_input_kind' mangled-name='vf_plan_input_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_input_kind'>
      <parameter type-id='95e97e5e'/>
      <return type-id='df084263'/>
    </function-decl>
    <function-decl name='vf_plan_input' mangled-name='vf_plan_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_input'>
      <parameter type-id='95e97e5e'/>
      <return type-id='fd896bb4'/>
    </function-decl>
    <function-decl name='vf_plan_output' mangled-name='vf_plan_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_output'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='fd896bb4'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_plan_output_like_input' mangled-name='vf_plan_output_like_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_output_like_input'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7069066d'/>
      <parameter type-id='c894953d'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_plan_halo' mangled-name='vf_plan_halo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_halo'>
      <parameter type-id='505bed1a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_plan_scratch' mangled-name='vf_plan_scratch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_scratch'>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_plan_voxels' mangled-name='vf_plan_voxels' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_voxels'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0b39778'/>
      <parameter type-id='7408d286'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_plan_frames' mangled-name='vf_plan_frames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_frames'>
      <return type-id='c2db4c6f'/>
    </function-decl>
    <function-decl name='vf_plan_emit_frames' mangled-name='vf_plan_emit_frames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_emit_frames'>
      <parameter type-id='c2db4c6f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_plan_frame_range' mangled-name='vf_plan_frame_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_frame_range'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_plan_history' mangled-name='vf_plan_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_history'>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_plan_set_state' mangled-name='vf_plan_set_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_set_state'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ed0f28ea'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_plan_state' mangled-name='vf_plan_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_state'>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='vf_plan_new_state' mangled-name='vf_plan_new_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_new_state'>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='vf_plan_error' mangled-name='vf_plan_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_error'>
      <return type-id='f534264c'/>
    </function-decl>
    <function-decl name='vf_plan_warn' mangled-name='vf_plan_warn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_warn'>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/memory/pool.c' language='LANG_C11'>
    <class-decl name='vf_memory_use' size-in-bits='192' is-struct='yes' visibility='default' id='bbbd51b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='in_use' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='held' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='peak_held' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_memory_use' type-id='bbbd51b5' id='607badf2'/>
    <function-decl name='vf_device_memory_use' mangled-name='vf_device_memory_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_memory_use'>
      <return type-id='607badf2'/>
    </function-decl>
    <function-decl name='vf_device_trim' mangled-name='vf_device_trim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_device_trim'>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/registry/catalogue.c' language='LANG_C11'>
    <enum-decl name='vf_param_kind' id='e20f5cb1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_PARAM_BOOL' value='1'/>
      <enumerator name='VF_PARAM_INTEGER' value='2'/>
      <enumerator name='VF_PARAM_REAL' value='3'/>
      <enumerator name='VF_PARAM_CHOICE' value='4'/>
      <enumerator name='VF_PARAM_TEXT' value='5'/>
      <enumerator name='VF_PARAM_PATH' value='6'/>
      <enumerator name='VF_PARAM_LENGTHS' value='7'/>
      <enumerator name='VF_PARAM_REALS' value='8'/>
      <enumerator name='VF_PARAM_INTEGERS' value='9'/>
      <enumerator name='VF_PARAM_CONSTANTS' value='10'/>
    </enum-decl>
    <class-decl name='vf_filter' size-in-bits='1152' is-struct='yes' visibility='default' id='be9494c8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='filter_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='port_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='param_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='details' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reference' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='example' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='inputs' type-id='c440f674' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='outputs' type-id='c440f674' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='params' type-id='4b236798' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='args_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='flags' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='check' type-id='9f004d6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='plan' type-id='9f004d6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='run' type-id='52a919da' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='voxel' type-id='3f42d695' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='output_kind' type-id='1b1324ae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='finish' type-id='52a919da' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_param' size-in-bits='640' is-struct='yes' visibility='default' id='34140e0f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='8690933d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='def' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='required' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='min' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='slider_max' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='choices' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_port' size-in-bits='256' is-struct='yes' visibility='default' id='03934009'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='df084263' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='optional' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='repeats' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='any_grid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='216'>
        <var-decl name='scalar' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='grid_only' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='232'>
        <var-decl name='by_region' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_filter' type-id='be9494c8' id='c746e697'/>
    <typedef-decl name='vf_job' type-id='21902621' id='95d2e27c'/>
    <typedef-decl name='vf_param' type-id='34140e0f' id='8dc123d2'/>
    <typedef-decl name='vf_param_kind' type-id='e20f5cb1' id='8690933d'/>
    <typedef-decl name='vf_plan' type-id='85baa6f5' id='bdbe9432'/>
    <typedef-decl name='vf_port' type-id='03934009' id='81d872c6'/>
    <typedef-decl name='vf_voxel' type-id='901039be' id='5c155257'/>
    <pointer-type-def type-id='13956559' size-in-bits='64' id='472eb409'/>
    <qualified-type-def type-id='c746e697' const='yes' id='aa337187'/>
    <pointer-type-def type-id='aa337187' size-in-bits='64' id='9bfbf357'/>
    <qualified-type-def type-id='9bfbf357' const='yes' id='13eb7504'/>
    <pointer-type-def type-id='13eb7504' size-in-bits='64' id='89a9776a'/>
    <pointer-type-def type-id='9bfbf357' size-in-bits='64' id='0aa04dc7'/>
    <qualified-type-def type-id='8dc123d2' const='yes' id='7e941922'/>
    <pointer-type-def type-id='7e941922' size-in-bits='64' id='4b236798'/>
    <qualified-type-def type-id='81d872c6' const='yes' id='477c0816'/>
    <pointer-type-def type-id='477c0816' size-in-bits='64' id='c440f674'/>
    <pointer-type-def type-id='16aa4c64' size-in-bits='64' id='1b1324ae'/>
    <pointer-type-def type-id='f2d5d710' size-in-bits='64' id='52a919da'/>
    <pointer-type-def type-id='06e44cc0' size-in-bits='64' id='9f004d6a'/>
    <pointer-type-def type-id='95d2e27c' size-in-bits='64' id='ff825679'/>
    <pointer-type-def type-id='bdbe9432' size-in-bits='64' id='83bf4205'/>
    <pointer-type-def type-id='5c155257' size-in-bits='64' id='f46b15d4'/>
    <pointer-type-def type-id='0339d1f9' size-in-bits='64' id='3f42d695'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49e0'/>
    <class-decl name='vf_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='21902621'/>
    <class-decl name='vf_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='85baa6f5'/>
    <class-decl name='vf_voxel' is-struct='yes' visibility='default' is-declaration-only='yes' id='901039be'/>
    <function-decl name='vf_plugin_load' mangled-name='vf_plugin_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plugin_load'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_plugin_files' mangled-name='vf_plugin_files' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plugin_files'>
      <parameter type-id='472eb409'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_filters' mangled-name='vf_filters' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_filters'>
      <return type-id='89a9776a'/>
    </function-decl>
    <function-decl name='vf_filter_find' mangled-name='vf_filter_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_filter_find'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0aa04dc7'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-type size-in-bits='64' id='16aa4c64'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='df084263'/>
    </function-type>
    <function-type size-in-bits='64' id='f2d5d710'>
      <parameter type-id='ff825679'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='06e44cc0'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='0339d1f9'>
      <parameter type-id='f46b15d4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../filters/skeletons/job_stencil.c' language='LANG_C11'>
    <class-decl name='vf_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='e012bb84'/>
    <class-decl name='vf_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='21902622'/>
    <function-decl name='vf_job_stencil' mangled-name='vf_job_stencil' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_stencil'>
      <parameter type-id='ff825679'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/executor/job.c' language='LANG_C11'>
    <class-decl name='vf_setting' size-in-bits='192' is-struct='yes' visibility='default' id='66b90eca'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='number' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_mesh' type-id='bfda15f7' id='a6f38bdc'/>
    <typedef-decl name='vf_setting' type-id='66b90eca' id='1602474b'/>
    <typedef-decl name='vf_table' type-id='2b8d3242' id='424aed7f'/>
    <qualified-type-def type-id='1602474b' const='yes' id='43ed56fb'/>
    <pointer-type-def type-id='43ed56fb' size-in-bits='64' id='bf9fab03'/>
    <qualified-type-def type-id='424aed7f' const='yes' id='d0934b2f'/>
    <pointer-type-def type-id='d0934b2f' size-in-bits='64' id='5cdf18df'/>
    <qualified-type-def type-id='df25c153' const='yes' id='42238468'/>
    <pointer-type-def type-id='42238468' size-in-bits='64' id='5fe933e6'/>
    <pointer-type-def type-id='df25c153' size-in-bits='64' id='c16f917b'/>
    <pointer-type-def type-id='a6f38bdc' size-in-bits='64' id='e65a0bdf'/>
    <pointer-type-def type-id='424aed7f' size-in-bits='64' id='6a6d6c10'/>
    <class-decl name='vf_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='f90bed7b'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49e1'/>
    <class-decl name='vf_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='e012bb85'/>
    <class-decl name='vf_mesh' is-struct='yes' visibility='default' is-declaration-only='yes' id='bfda15f7'/>
    <class-decl name='vf_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b8d3242'/>
    <function-decl name='vf_job_plan' mangled-name='vf_job_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_plan'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_job_error' mangled-name='vf_job_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_error'>
      <return type-id='f534264c'/>
    </function-decl>
    <function-decl name='vf_job_input' mangled-name='vf_job_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_input'>
      <parameter type-id='95e97e5e'/>
      <return type-id='df25c153'/>
    </function-decl>
    <function-decl name='vf_job_input_table' mangled-name='vf_job_input_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_input_table'>
      <parameter type-id='95e97e5e'/>
      <return type-id='5cdf18df'/>
    </function-decl>
    <function-decl name='vf_job_input_mesh' mangled-name='vf_job_input_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_input_mesh'>
      <parameter type-id='95e97e5e'/>
      <return type-id='e65a0bdf'/>
    </function-decl>
    <function-decl name='vf_job_output' mangled-name='vf_job_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_output'>
      <parameter type-id='95e97e5e'/>
      <return type-id='df25c153'/>
    </function-decl>
    <function-decl name='vf_job_set_output' mangled-name='vf_job_set_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_set_output'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='df25c153'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_job_set_output_table' mangled-name='vf_job_set_output_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_set_output_table'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6a6d6c10'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_job_set_output_mesh' mangled-name='vf_job_set_output_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_set_output_mesh'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='e65a0bdf'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_job_offset' mangled-name='vf_job_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_offset'>
      <return type-id='505bed1a'/>
    </function-decl>
    <function-decl name='vf_job_frame' mangled-name='vf_job_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_frame'>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='vf_job_is_first_frame' mangled-name='vf_job_is_first_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_is_first_frame'>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vf_job_device' mangled-name='vf_job_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_device'>
      <return type-id='8baabe46'/>
    </function-decl>
    <function-decl name='vf_job_is_gpu' mangled-name='vf_job_is_gpu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_is_gpu'>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='vf_job_scratch' mangled-name='vf_job_scratch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_scratch'>
      <parameter type-id='b59d7dce'/>
      <return type-id='19eb81ee'/>
    </function-decl>
    <function-decl name='vf_job_zeros' mangled-name='vf_job_zeros' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_zeros'>
      <parameter type-id='b59d7dce'/>
      <return type-id='19eb81ee'/>
    </function-decl>
    <function-decl name='vf_job_copy' mangled-name='vf_job_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_copy'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='19eb81ee'/>
    </function-decl>
    <function-decl name='vf_job_image' mangled-name='vf_job_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_image'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='c16f917b'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_job_discard' mangled-name='vf_job_discard' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_discard'>
      <parameter type-id='19eb81ee'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_job_discard_image' mangled-name='vf_job_discard_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_discard_image'>
      <parameter type-id='df25c153'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_job_read' mangled-name='vf_job_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_read'>
      <parameter type-id='19eb81ee'/>
      <parameter type-id='63e171df'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_job_write' mangled-name='vf_job_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_write'>
      <parameter type-id='19eb81ee'/>
      <parameter type-id='63e171df'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_job_call' mangled-name='vf_job_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_job_call'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5fe933e6'/>
      <parameter type-id='bf9fab03'/>
      <parameter type-id='c16f917b'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/executor/live.c' language='LANG_C11'>
    <function-decl name='vf_plan_keep_waiting' mangled-name='vf_plan_keep_waiting' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_plan_keep_waiting'>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_end_streams' mangled-name='vf_pipeline_end_streams' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_end_streams'>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/executor/run.c' language='LANG_C11'>
    <class-decl name='vf_frames' size-in-bits='192' is-struct='yes' visibility='default' id='12d24ba4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='live' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_result' size-in-bits='512' is-struct='yes' visibility='default' id='e99e0d47'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='output' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='image' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='table' type-id='6a6d6c10' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='mesh' type-id='e65a0bdf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='frame' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='frames' type-id='c2db4c6f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_run_options' size-in-bits='512' is-struct='yes' visibility='default' id='998bedf6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='device_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='keep_results' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='200'>
        <var-decl name='profile' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='208'>
        <var-decl name='no_fusion' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='warning' type-id='3d42d35f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='progress' type-id='fefbc864' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='host_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='vf_frames' type-id='12d24ba4' id='c2db4c6f'/>
    <typedef-decl name='vf_progress_fn' type-id='1c48eba8' id='0383b6ab'/>
    <typedef-decl name='vf_receive_fn' type-id='ef55195f' id='79ad5d87'/>
    <typedef-decl name='vf_result' type-id='e99e0d47' id='22e81644'/>
    <typedef-decl name='vf_run_options' type-id='998bedf6' id='0d12e4cb'/>
    <typedef-decl name='vf_warning_fn' type-id='fda39aa9' id='94464024'/>
    <qualified-type-def type-id='22e81644' const='yes' id='deafbe34'/>
    <pointer-type-def type-id='deafbe34' size-in-bits='64' id='aca8493a'/>
    <qualified-type-def type-id='0d12e4cb' const='yes' id='b9c460db'/>
    <pointer-type-def type-id='b9c460db' size-in-bits='64' id='61249b63'/>
    <pointer-type-def type-id='c2db4c6f' size-in-bits='64' id='f2644a52'/>
    <pointer-type-def type-id='e65a0bdf' size-in-bits='64' id='94c0d2af'/>
    <pointer-type-def type-id='0383b6ab' size-in-bits='64' id='fefbc864'/>
    <pointer-type-def type-id='79ad5d87' size-in-bits='64' id='7d466996'/>
    <pointer-type-def type-id='6a6d6c10' size-in-bits='64' id='c4415f4e'/>
    <pointer-type-def type-id='94464024' size-in-bits='64' id='3d42d35f'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49e2'/>
    <class-decl name='vf_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='e012bb86'/>
    <class-decl name='vf_mesh' is-struct='yes' visibility='default' is-declaration-only='yes' id='bfda15f8'/>
    <class-decl name='vf_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b8d3243'/>
    <function-decl name='vf_pipeline_check' mangled-name='vf_pipeline_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_check'>
      <parameter type-id='61249b63'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_run' mangled-name='vf_pipeline_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_run'>
      <parameter type-id='61249b63'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_frames' mangled-name='vf_pipeline_frames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_frames'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='f2644a52'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_image' mangled-name='vf_pipeline_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_image'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_table' mangled-name='vf_pipeline_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_table'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='c4415f4e'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_mesh' mangled-name='vf_pipeline_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_mesh'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='94c0d2af'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_receive' mangled-name='vf_pipeline_receive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_receive'>
      <parameter type-id='13956559'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='7d466996'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-type size-in-bits='64' id='1c48eba8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='ef55195f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='aca8493a'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='../core/graph/given.c' language='LANG_C11'>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49e3'/>
    <class-decl name='vf_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='e012bb87'/>
    <class-decl name='vf_mesh' is-struct='yes' visibility='default' is-declaration-only='yes' id='bfda15f9'/>
    <class-decl name='vf_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b8d3244'/>
    <function-decl name='vf_pipeline_set_image' mangled-name='vf_pipeline_set_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_set_image'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_set_mesh' mangled-name='vf_pipeline_set_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_set_mesh'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e65a0bdf'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_set_table' mangled-name='vf_pipeline_set_table' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_set_table'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6a6d6c10'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_set_frames' mangled-name='vf_pipeline_set_frames' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_set_frames'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5fe933e6'/>
      <parameter type-id='c2db4c6f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/graph/pipeline.c' language='LANG_C11'>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49e4'/>
    <function-decl name='vf_pipeline_new' mangled-name='vf_pipeline_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_new'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_pipeline_free' mangled-name='vf_pipeline_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_free'>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='vf_pipeline_parse' mangled-name='vf_pipeline_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_parse'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_load' mangled-name='vf_pipeline_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_load'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_chain' mangled-name='vf_pipeline_chain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_chain'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_add' mangled-name='vf_pipeline_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_add'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='bf9fab03'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_set_param' mangled-name='vf_pipeline_set_param' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_set_param'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
    <function-decl name='vf_pipeline_set' mangled-name='vf_pipeline_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_set'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/graph/report.c' language='LANG_C11'>
    <class-decl name='vf_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b8d3245'/>
    <function-decl name='vf_pipeline_outline' mangled-name='vf_pipeline_outline' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_outline'>
      <return type-id='6a6d6c10'/>
    </function-decl>
    <function-decl name='vf_pipeline_dot' mangled-name='vf_pipeline_dot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_dot'>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='vf_pipeline_profile' mangled-name='vf_pipeline_profile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_pipeline_profile'>
      <return type-id='6a6d6c10'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../core/registry/describe.c' language='LANG_C11'>
    <function-decl name='vf_filter_to_json' mangled-name='vf_filter_to_json' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_filter_to_json'>
      <parameter type-id='9bfbf357'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='vf_filter_help' mangled-name='vf_filter_help' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_filter_help'>
      <parameter type-id='9bfbf357'/>
      <return type-id='26a90f95'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='../io/describe.c' language='LANG_C11'>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49e5'/>
    <function-decl name='vf_file_describe' mangled-name='vf_file_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='vf_file_describe'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='3d42d35f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
