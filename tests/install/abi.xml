<abi-corpus version='2.1'>
  <elf-variable-symbols>
    <elf-symbol name='a_vf_constants' size='1032' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_vf_filter_flags' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_vf_numbers' size='520' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_vf_plugin' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_affine_apply' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_affine_invert' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_affine_then' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_call_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_call_output_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_call_plan' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_call_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_choose' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_from_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_info_of' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_memory_use' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_to_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_trim' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_device_type_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_devices' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_devices_match' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_devices_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_error_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_error_message' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_fail' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_file_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_filter_find' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_filter_help' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_filter_to_json' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_filters' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_grid_index_to_world' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_grid_make' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_grid_matches' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_grid_place' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_grid_voxel_volume' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_grid_voxels' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_histogram' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_buffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_coarser' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_has_layers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_is_lazy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_label_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_meta' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_meta_key' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_new_lazy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_region' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_set_coarser' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_set_label_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_set_meta' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_set_space' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_space' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_sweep' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_wait' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_wrap' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_image_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_call' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_copy_component' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_device_info' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_discard' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_discard_image' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_find_filter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_frame' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_gather' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_image' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_input_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_input_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_input_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_is_first_frame' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_is_gpu' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_is_in_parts' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_iteration' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_next_iteration' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_next_part' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_offset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_output_offset' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_paste' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_plan' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_program' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_progress' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_reduce' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_scratch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_separable' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_set_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_set_output_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_set_output_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_set_output_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_stencil' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_job_zeros' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_keep_label_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_kind_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_equals' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_find' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_label_set_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_new_like' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_read' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_triangle_buffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_triangle_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_vertex_buffer' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_vertex_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_mesh_write' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_neighbourhood_program' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_neighbourhood_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_parse_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_add' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_chain' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_check' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_collect' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_dot' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_end_streams' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_filter' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_flow' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_frames' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_free' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_image' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_load_sources' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_outline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_params' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_parse' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_profile' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_receive' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_run' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_frames' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_image' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_mesh' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_param' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_translator' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_set_values' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_sources' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_table' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_pipeline_visit_paths' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_affine_gather' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_box_radius' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_emit_frames' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_error' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_frame_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_frames' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_halo' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_history' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_input_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_input_kind' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_input_value' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_keep_waiting' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_mapped_halo' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_new_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_output' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_output_like_input' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_output_space' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_round_lengths' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_scratch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_set_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_state' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_voxels' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_warn' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plan_warn_if_no_voxel' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plugin_files' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_plugin_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_point_columns' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_program_add' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_program_define' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_program_define_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_program_launch' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_program_spans' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_program_workers' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_ready_pipeline' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_ready_pipelines' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_region_copy' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_region_shape' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_region_whole' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_run_affine_gather' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_shape_bytes' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_shape_validate' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_add_row' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_column_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_column_name' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_number' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_points' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_row_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_set_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_to_csv' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_table_with_points' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_affine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_dims' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_field' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_grid' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_invert' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_new' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_new_affine' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_points' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_ref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_space' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_step_at' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_step_count' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_text' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_then' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_unref' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_transform_with_grid' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_add' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_comment' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_fill' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_given' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_planned' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_try' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_translation_warn' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_is_float' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_load' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_max' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_min' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_names' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_size' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_type_store' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_value_clear' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_value_describe' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_value_range' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_value_set' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_version' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_voxel_code' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_voxel_constant' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_voxel_plan' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='to_vf_voxel_type' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='&lt;stdin&gt;' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='c894953d' size-in-bits='24' id='8ac6d66a'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2112' id='3effd88d'>
      <subrange length='264' type-id='f0981eeb' id='a39508b5'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='576' id='8a77ef7e'>
      <subrange length='72' type-id='f0981eeb' id='62e54ff6'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b99c00c9' size-in-bits='infinite' id='db6559d1'>
      <subrange length='infinite' id='031f2035'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='4096' id='56109be8'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6370261' size-in-bits='192' id='023c676e'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='192' id='ea00fd49'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='2' type-id='a0eb0f08' size-in-bits='768' id='96873381'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='4096' id='d90ef4d2'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='576' id='e5e8f217'>
      <subrange length='9' type-id='f0981eeb' id='12e4273c'/>
    </array-type-def>
    <enum-decl name='vf_arg_kind' id='b977850e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_ARG_END' value='0'/>
      <enumerator name='VF_ARG_VALUE' value='1'/>
      <enumerator name='VF_ARG_LOCAL' value='2'/>
      <enumerator name='VF_ARG_IN' value='3'/>
      <enumerator name='VF_ARG_OUT' value='4'/>
      <enumerator name='VF_ARG_INOUT' value='5'/>
    </enum-decl>
    <enum-decl name='vf_device_preference' id='f4c35a25'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_PREFER_GPU' value='0'/>
      <enumerator name='VF_PREFER_COMPUTE_UNITS' value='1'/>
      <enumerator name='VF_PREFER_MEMORY' value='2'/>
      <enumerator name='VF_PREFER_NO_SCREEN' value='3'/>
    </enum-decl>
    <enum-decl name='vf_device_type' id='8f583820'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_DEVICE_CPU' value='1'/>
      <enumerator name='VF_DEVICE_GPU' value='2'/>
      <enumerator name='VF_DEVICE_ACCELERATOR' value='4'/>
      <enumerator name='VF_DEVICE_HOST' value='8'/>
    </enum-decl>
    <enum-decl name='vf_edge_mode' id='adb314fa'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_EDGE_NEAREST' value='0'/>
      <enumerator name='VF_EDGE_MIRROR' value='1'/>
    </enum-decl>
    <enum-decl name='vf_filter_flags' id='652088bf'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_ON_HOST' value='1'/>
      <enumerator name='VF_EACH_COMPONENT' value='2'/>
      <enumerator name='VF_GATHERS_FRAMES' value='4'/>
      <enumerator name='VF_VIEWER_ONLY' value='8'/>
      <enumerator name='VF_EMITS_FRAMES' value='16'/>
      <enumerator name='VF_REMEMBERS_FRAMES' value='32'/>
    </enum-decl>
    <enum-decl name='vf_fold' id='25cc2b7e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_FOLD_SUM' value='0'/>
      <enumerator name='VF_FOLD_LEAST' value='1'/>
      <enumerator name='VF_FOLD_GREATEST' value='2'/>
    </enum-decl>
    <enum-decl name='vf_interpolation' id='74dfdfc9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_INTERPOLATE_AUTO' value='0'/>
      <enumerator name='VF_INTERPOLATE_LINEAR' value='1'/>
      <enumerator name='VF_INTERPOLATE_NEAREST' value='2'/>
      <enumerator name='VF_INTERPOLATE_CUBIC' value='3'/>
      <enumerator name='VF_INTERPOLATE_LABEL' value='4'/>
    </enum-decl>
    <enum-decl name='vf_kind' id='f8628097'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_IMAGE' value='1'/>
      <enumerator name='VF_TABLE' value='2'/>
      <enumerator name='VF_MESH' value='4'/>
      <enumerator name='VF_TRANSFORM' value='8'/>
      <enumerator name='VF_ANY_KIND' value='255'/>
    </enum-decl>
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
    <enum-decl name='vf_side' id='23475522'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_FIXED' value='0'/>
      <enumerator name='VF_MOVING' value='1'/>
    </enum-decl>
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
      <enumerator name='VF_EENDED' value='8'/>
    </enum-decl>
    <enum-decl name='vf_transform_step_kind' id='ced5723d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_STEP_AFFINE' value='0'/>
      <enumerator name='VF_STEP_FIELD' value='1'/>
      <enumerator name='VF_STEP_BSPLINE' value='2'/>
      <enumerator name='VF_STEP_THIN_PLATE' value='3'/>
    </enum-decl>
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
    <enum-decl name='vf_word_kind' id='05ccbec4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='VF_WORD_LITERAL' value='0'/>
      <enumerator name='VF_WORD_TEMPLATE' value='1'/>
      <enumerator name='VF_WORD_REFERENCE' value='2'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='9da381c4' size-in-bits='192' id='e9ef7fc0'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='192' id='3160e158'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <class-decl name='vf_affine' size-in-bits='768' is-struct='yes' visibility='default' id='8b4c97a1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='m' type-id='96873381' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='vf_code' size-in-bits='192' is-struct='yes' visibility='default' id='ab97f4f3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='scheme' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='meaning' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_constants' size-in-bits='8256' is-struct='yes' visibility='default' id='cd40a6ff'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='56109be8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='value' type-id='d90ef4d2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_cut' size-in-bits='256' is-struct='yes' visibility='default' id='d8efc796'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='axis' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='overlap' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reserved_' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='vf_filter' size-in-bits='1216' is-struct='yes' visibility='default' id='be9494c8'>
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
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='label_set' type-id='a0bcc9e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_frames' size-in-bits='448' is-struct='yes' visibility='default' id='12d24ba4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='live' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved_' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_gathering' size-in-bits='512' is-struct='yes' visibility='default' id='614c61ab'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='in' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='out' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='interpolation' type-id='0f3dd0bd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='outside' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='map' type-id='e4168214' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='field' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='field_to_voxels' type-id='a6370261' visibility='default'/>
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
    <class-decl name='vf_label' size-in-bits='1728' is-struct='yes' visibility='default' id='41b5c204'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='value' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='has_colour' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='colour' type-id='d3490169' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='layer' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='codes' type-id='b38bb8f6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='type_list' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='region_list' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='id' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='reserved_' type-id='81cc5708' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='vf_memory_use' size-in-bits='384' is-struct='yes' visibility='default' id='bbbd51b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='in_use' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='held' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='peak_held' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved_' type-id='c5bff621' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_neighbourhood' size-in-bits='640' is-struct='yes' visibility='default' id='7ac868ff'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='in' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='out' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='radius' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='staged' type-id='7069066d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='rows' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='params' type-id='19eb81ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='direct_slices' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='steps' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_numbers' size-in-bits='4160' is-struct='yes' visibility='default' id='47505618'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='d90ef4d2' visibility='default'/>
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
    <class-decl name='vf_place' size-in-bits='256' is-struct='yes' visibility='default' id='08dc7091'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='origin' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='line_text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='line' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='column' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='198af112' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_plugin' size-in-bits='128' is-struct='yes' visibility='default' id='aa9b04b9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='abi' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='filters' type-id='89a9776a' visibility='default'/>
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
      <data-member access='public' layout-offset-in-bits='240'>
        <var-decl name='layers' type-id='c894953d' visibility='default'/>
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
    <class-decl name='vf_reduction' size-in-bits='512' is-struct='yes' visibility='default' id='5f60e963'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='a' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='b' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fold' type-id='4a93ab2a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='source' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='terms' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='params' type-id='19eb81ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='results' type-id='19eb81ee' visibility='default'/>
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
    <class-decl name='vf_result' size-in-bits='896' is-struct='yes' visibility='default' id='e99e0d47'>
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
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='value' type-id='3c85fb6a' visibility='default'/>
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
        <var-decl name='host_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='keep_results' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='264'>
        <var-decl name='profile' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='272'>
        <var-decl name='no_fusion' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='warning' type-id='3d42d35f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='progress' type-id='fefbc864' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_sampling' size-in-bits='128' is-struct='yes' visibility='default' id='1b06aaaf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='interpolation' type-id='0f3dd0bd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='outside' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_separable' size-in-bits='640' is-struct='yes' visibility='default' id='677d6c51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='in' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='out' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='radius' type-id='e9ef7fc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='weights' type-id='023c676e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='edge' type-id='986faa16' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='vf_space' size-in-bits='3200' is-struct='yes' visibility='default' id='90a407f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='frame_of_reference' type-id='8a77ef7e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='position_reference' type-id='3effd88d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2944'>
        <var-decl name='reserved_' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_token' size-in-bits='448' is-struct='yes' visibility='default' id='4afeca5b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='eb991d08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='place' type-id='06104a9c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_token_line' size-in-bits='512' is-struct='yes' visibility='default' id='b9f6358e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='filter' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='place' type-id='06104a9c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tokens' type-id='8c57dc38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='token_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_transform_step' size-in-bits='1472' is-struct='yes' visibility='default' id='ea7f9099'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='68f8e2b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='inverted' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='affine' type-id='56cbad86' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='vectors' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='inverse_vectors' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='landmarks' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='sources' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='targets' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='weights' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='reserved_' type-id='85c64d26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_translator' size-in-bits='512' is-struct='yes' visibility='default' id='ebc3ed98'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='translate' type-id='40f262bb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release' type-id='ed0f28ea' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='params' type-id='8c57dc38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='param_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='main_input' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='without_sinks' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='vf_value' size-in-bits='128' is-struct='yes' visibility='default' id='dd5b3c0f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='df084263' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='intptr_t' type-id='95e97e5f' id='33dbba72'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='vf_affine' type-id='8b4c97a1' id='56cbad86'/>
    <typedef-decl name='vf_arg' type-id='d3aa3e2e' id='f3f50dc7'/>
    <typedef-decl name='vf_arg_kind' type-id='b977850e' id='ba6c55da'/>
    <typedef-decl name='vf_buffer' type-id='f90bed78' id='280aca9b'/>
    <typedef-decl name='vf_call' type-id='dd7cfa52' id='d33106c9'/>
    <typedef-decl name='vf_code' type-id='ab97f4f3' id='1870ef14'/>
    <typedef-decl name='vf_constants' type-id='cd40a6ff' id='7290a802'/>
    <typedef-decl name='vf_cut' type-id='d8efc796' id='abdc0a63'/>
    <typedef-decl name='vf_device' type-id='64c95330' id='9068da13'/>
    <typedef-decl name='vf_device_criteria' type-id='4e9838f4' id='0e067c01'/>
    <typedef-decl name='vf_device_info' type-id='4a9357ad' id='e3a9f0f8'/>
    <typedef-decl name='vf_device_preference' type-id='f4c35a25' id='9f495db1'/>
    <typedef-decl name='vf_device_type' type-id='8f583820' id='c03cd5ac'/>
    <typedef-decl name='vf_edge_mode' type-id='adb314fa' id='986faa16'/>
    <typedef-decl name='vf_error' type-id='d30a49d8' id='5ecb9ef1'/>
    <typedef-decl name='vf_filter' type-id='be9494c8' id='c746e697'/>
    <typedef-decl name='vf_filter_flags' type-id='652088bf' id='8ffd190b'/>
    <typedef-decl name='vf_fold' type-id='25cc2b7e' id='4a93ab2a'/>
    <typedef-decl name='vf_frames' type-id='12d24ba4' id='c2db4c6f'/>
    <typedef-decl name='vf_gathering' type-id='614c61ab' id='e239aa96'/>
    <typedef-decl name='vf_grid' type-id='e2144fd6' id='cec69cb1'/>
    <typedef-decl name='vf_image' type-id='e012bb83' id='c44aa99a'/>
    <typedef-decl name='vf_interpolation' type-id='74dfdfc9' id='0f3dd0bd'/>
    <typedef-decl name='vf_job' type-id='21902621' id='95d2e27c'/>
    <typedef-decl name='vf_kind' type-id='f8628097' id='df084263'/>
    <typedef-decl name='vf_label' type-id='41b5c204' id='0a0af49d'/>
    <typedef-decl name='vf_label_set' type-id='c24dfb67' id='7630759e'/>
    <typedef-decl name='vf_lazy_voxels' type-id='0d3e0330' id='df41957d'/>
    <typedef-decl name='vf_lengths' type-id='f0a92fdb' id='8b849b32'/>
    <typedef-decl name='vf_memory_use' type-id='bbbd51b5' id='607badf2'/>
    <typedef-decl name='vf_mesh' type-id='bfda15f7' id='a6f38bdc'/>
    <typedef-decl name='vf_neighbourhood' type-id='7ac868ff' id='3afe3f16'/>
    <typedef-decl name='vf_numbers' type-id='47505618' id='639f49c9'/>
    <typedef-decl name='vf_param' type-id='34140e0f' id='8dc123d2'/>
    <typedef-decl name='vf_param_kind' type-id='e20f5cb1' id='8690933d'/>
    <typedef-decl name='vf_part_fn' type-id='9a1147f5' id='fa401541'/>
    <typedef-decl name='vf_path_fn' type-id='1045010a' id='b264631b'/>
    <typedef-decl name='vf_patience_fn' type-id='9b3b543e' id='009257eb'/>
    <typedef-decl name='vf_pipeline' type-id='a94e6178' id='373a1ca3'/>
    <typedef-decl name='vf_place' type-id='08dc7091' id='06104a9c'/>
    <typedef-decl name='vf_plan' type-id='85baa6f5' id='bdbe9432'/>
    <typedef-decl name='vf_plugin' type-id='aa9b04b9' id='d62d059a'/>
    <typedef-decl name='vf_port' type-id='03934009' id='81d872c6'/>
    <typedef-decl name='vf_program' type-id='5734b7ce' id='51880d6b'/>
    <typedef-decl name='vf_progress_fn' type-id='1c48eba8' id='0383b6ab'/>
    <typedef-decl name='vf_range' type-id='1ab105bb' id='0e4fe972'/>
    <typedef-decl name='vf_receive_fn' type-id='ef55195f' id='79ad5d87'/>
    <typedef-decl name='vf_reduction' type-id='5f60e963' id='4db9bcb2'/>
    <typedef-decl name='vf_region' type-id='b0d1d1ba' id='1bcb9e9d'/>
    <typedef-decl name='vf_region_fn' type-id='b02b0a71' id='6bf9102a'/>
    <typedef-decl name='vf_release_fn' type-id='c5c76c9c' id='e76a6f93'/>
    <typedef-decl name='vf_result' type-id='e99e0d47' id='22e81644'/>
    <typedef-decl name='vf_run_options' type-id='998bedf6' id='0d12e4cb'/>
    <typedef-decl name='vf_sampling' type-id='1b06aaaf' id='33f03bb0'/>
    <typedef-decl name='vf_separable' type-id='677d6c51' id='7fd761a0'/>
    <typedef-decl name='vf_setting' type-id='66b90eca' id='1602474b'/>
    <typedef-decl name='vf_shape' type-id='f8bfcf8b' id='aebedfc6'/>
    <typedef-decl name='vf_side' type-id='23475522' id='3974497e'/>
    <typedef-decl name='vf_space' type-id='90a407f8' id='2d023425'/>
    <typedef-decl name='vf_status' type-id='fc7ed90b' id='d2fc180f'/>
    <typedef-decl name='vf_table' type-id='2b8d3242' id='424aed7f'/>
    <typedef-decl name='vf_token' type-id='4afeca5b' id='a5735dd2'/>
    <typedef-decl name='vf_token_line' type-id='b9f6358e' id='33029f85'/>
    <typedef-decl name='vf_transform' type-id='d2491086' id='671ecdbb'/>
    <typedef-decl name='vf_transform_step' type-id='ea7f9099' id='7a4e22be'/>
    <typedef-decl name='vf_transform_step_kind' type-id='ced5723d' id='68f8e2b9'/>
    <typedef-decl name='vf_translation' type-id='720cfe11' id='f1d522cc'/>
    <typedef-decl name='vf_translator' type-id='ebc3ed98' id='869ed38f'/>
    <typedef-decl name='vf_type' type-id='b1fc4381' id='7069066d'/>
    <typedef-decl name='vf_value' type-id='dd5b3c0f' id='3c85fb6a'/>
    <typedef-decl name='vf_voxel' type-id='901039be' id='5c155257'/>
    <typedef-decl name='vf_warning_fn' type-id='fda39aa9' id='94464024'/>
    <typedef-decl name='vf_word_kind' type-id='05ccbec4' id='eb991d08'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='192' id='c5bff621'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='256' id='85c64d26'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='384' id='81cc5708'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='24' id='d3490169'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='object' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='image' type-id='df25c153' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='table' type-id='6a6d6c10' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='mesh' type-id='e65a0bdf' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='transform' type-id='0b2e4afc' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <array-type-def dimensions='1' type-id='1870ef14' size-in-bits='960' id='b38bb8f6'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <pointer-type-def type-id='6423615c' size-in-bits='64' id='24d7160e'/>
    <pointer-type-def type-id='94807327' size-in-bits='64' id='b8a6459b'/>
    <pointer-type-def type-id='ec247e7d' size-in-bits='64' id='6f3b31f9'/>
    <pointer-type-def type-id='0d7baf62' size-in-bits='64' id='6d9463b4'/>
    <pointer-type-def type-id='c4977b36' size-in-bits='64' id='473987f0'/>
    <pointer-type-def type-id='4a1eafdc' size-in-bits='64' id='a3e6550e'/>
    <pointer-type-def type-id='c2afbcd2' size-in-bits='64' id='9bd05474'/>
    <pointer-type-def type-id='3eb68909' size-in-bits='64' id='95851795'/>
    <pointer-type-def type-id='59771408' size-in-bits='64' id='7a4f8cd2'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <pointer-type-def type-id='883478ea' size-in-bits='64' id='e451dca4'/>
    <pointer-type-def type-id='10ee082e' size-in-bits='64' id='9e01a7d0'/>
    <pointer-type-def type-id='61013a9a' size-in-bits='64' id='bbe1dfb4'/>
    <pointer-type-def type-id='3d0d32c6' size-in-bits='64' id='aca82e68'/>
    <pointer-type-def type-id='3d8cd6f2' size-in-bits='64' id='4c86f54c'/>
    <pointer-type-def type-id='52360b96' size-in-bits='64' id='7d2579e8'/>
    <pointer-type-def type-id='26a90f95' size-in-bits='64' id='9b23c9ad'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='403dbc71' size-in-bits='64' id='e5f872ed'/>
    <pointer-type-def type-id='a628e3e6' size-in-bits='64' id='a8791f00'/>
    <pointer-type-def type-id='3dd67a93' size-in-bits='64' id='1d382d6f'/>
    <pointer-type-def type-id='0151b6bd' size-in-bits='64' id='4eefdc89'/>
    <pointer-type-def type-id='c4cbce16' size-in-bits='64' id='5f416cf8'/>
    <pointer-type-def type-id='985f6517' size-in-bits='64' id='bfa9f72b'/>
    <pointer-type-def type-id='cd7538a5' size-in-bits='64' id='d3102dd9'/>
    <pointer-type-def type-id='6aa11928' size-in-bits='64' id='ac6058ca'/>
    <pointer-type-def type-id='ab93ebdf' size-in-bits='64' id='ee2242e3'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <pointer-type-def type-id='8205e42c' size-in-bits='64' id='913f279e'/>
    <pointer-type-def type-id='13956559' size-in-bits='64' id='472eb409'/>
    <pointer-type-def type-id='db6559d1' size-in-bits='64' id='5b8ca621'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <pointer-type-def type-id='bc47ccdc' size-in-bits='64' id='5b07a742'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <pointer-type-def type-id='d5419f0e' size-in-bits='64' id='d1200f80'/>
    <qualified-type-def type-id='33dbba72' const='yes' id='ac213982'/>
    <pointer-type-def type-id='ac213982' size-in-bits='64' id='a04dc378'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a6798dcc' size-in-bits='64' id='f75a6112'/>
    <qualified-type-def type-id='56cbad86' const='yes' id='7c5e1236'/>
    <pointer-type-def type-id='7c5e1236' size-in-bits='64' id='e4168214'/>
    <pointer-type-def type-id='87010613' size-in-bits='64' id='7511e967'/>
    <qualified-type-def type-id='f3f50dc7' const='yes' id='1b8f3977'/>
    <pointer-type-def type-id='1b8f3977' size-in-bits='64' id='bf774d67'/>
    <qualified-type-def type-id='d33106c9' const='yes' id='a73ab2b9'/>
    <pointer-type-def type-id='a73ab2b9' size-in-bits='64' id='d4671d69'/>
    <qualified-type-def type-id='9068da13' const='yes' id='5c68c0e3'/>
    <pointer-type-def type-id='5c68c0e3' size-in-bits='64' id='41e77c6b'/>
    <qualified-type-def type-id='0e067c01' const='yes' id='6a133df1'/>
    <pointer-type-def type-id='6a133df1' size-in-bits='64' id='d74a5fc1'/>
    <qualified-type-def type-id='e3a9f0f8' const='yes' id='5b93cc48'/>
    <pointer-type-def type-id='5b93cc48' size-in-bits='64' id='8baabe46'/>
    <pointer-type-def type-id='530e3d27' size-in-bits='64' id='9431773b'/>
    <pointer-type-def type-id='77fcaf62' size-in-bits='64' id='8c94d69c'/>
    <qualified-type-def type-id='5ecb9ef1' const='yes' id='f0c28761'/>
    <pointer-type-def type-id='f0c28761' size-in-bits='64' id='4d3afb11'/>
    <qualified-type-def type-id='c746e697' const='yes' id='aa337187'/>
    <pointer-type-def type-id='aa337187' size-in-bits='64' id='9bfbf357'/>
    <qualified-type-def type-id='9bfbf357' const='yes' id='13eb7504'/>
    <pointer-type-def type-id='13eb7504' size-in-bits='64' id='89a9776a'/>
    <pointer-type-def type-id='c67e8f9d' size-in-bits='64' id='650f60e1'/>
    <pointer-type-def type-id='9bfbf357' size-in-bits='64' id='0aa04dc7'/>
    <qualified-type-def type-id='e239aa96' const='yes' id='ed18a8a6'/>
    <pointer-type-def type-id='ed18a8a6' size-in-bits='64' id='c9d15464'/>
    <qualified-type-def type-id='cec69cb1' const='yes' id='98f36701'/>
    <pointer-type-def type-id='98f36701' size-in-bits='64' id='f22b68b1'/>
    <pointer-type-def type-id='e9d0016b' size-in-bits='64' id='4c26b33f'/>
    <qualified-type-def type-id='c44aa99a' const='yes' id='6c39602a'/>
    <pointer-type-def type-id='6c39602a' size-in-bits='64' id='5e522000'/>
    <qualified-type-def type-id='95d2e27c' const='yes' id='bd1eef4c'/>
    <pointer-type-def type-id='bd1eef4c' size-in-bits='64' id='1db2dd92'/>
    <qualified-type-def type-id='0a0af49d' const='yes' id='9dc28a2d'/>
    <pointer-type-def type-id='9dc28a2d' size-in-bits='64' id='603f4905'/>
    <pointer-type-def type-id='62712e7c' size-in-bits='64' id='1bae2b36'/>
    <pointer-type-def type-id='32e35679' size-in-bits='64' id='a551af75'/>
    <qualified-type-def type-id='7630759e' const='yes' id='6f644ace'/>
    <pointer-type-def type-id='6f644ace' size-in-bits='64' id='3ee1e4ec'/>
    <qualified-type-def type-id='df41957d' const='yes' id='20cf13cd'/>
    <pointer-type-def type-id='20cf13cd' size-in-bits='64' id='8cfc54a5'/>
    <qualified-type-def type-id='8b849b32' const='yes' id='26189582'/>
    <pointer-type-def type-id='26189582' size-in-bits='64' id='a0b39778'/>
    <qualified-type-def type-id='a6f38bdc' const='yes' id='93fbcdec'/>
    <pointer-type-def type-id='93fbcdec' size-in-bits='64' id='bb64eeb2'/>
    <qualified-type-def type-id='3afe3f16' const='yes' id='fb112ea6'/>
    <pointer-type-def type-id='fb112ea6' size-in-bits='64' id='c80c4664'/>
    <qualified-type-def type-id='8dc123d2' const='yes' id='7e941922'/>
    <pointer-type-def type-id='7e941922' size-in-bits='64' id='4b236798'/>
    <qualified-type-def type-id='373a1ca3' const='yes' id='c0218d93'/>
    <pointer-type-def type-id='c0218d93' size-in-bits='64' id='2dd21a3b'/>
    <qualified-type-def type-id='08dc7091' const='yes' id='0020bdcc'/>
    <pointer-type-def type-id='0020bdcc' size-in-bits='64' id='198af112'/>
    <qualified-type-def type-id='bdbe9432' const='yes' id='a58d1302'/>
    <pointer-type-def type-id='a58d1302' size-in-bits='64' id='c51527f8'/>
    <pointer-type-def type-id='fd4817d7' size-in-bits='64' id='d69f9dab'/>
    <qualified-type-def type-id='81d872c6' const='yes' id='477c0816'/>
    <pointer-type-def type-id='477c0816' size-in-bits='64' id='c440f674'/>
    <qualified-type-def type-id='51880d6b' const='yes' id='6a49bbdb'/>
    <pointer-type-def type-id='6a49bbdb' size-in-bits='64' id='4312dc63'/>
    <qualified-type-def type-id='4db9bcb2' const='yes' id='9976a1e2'/>
    <pointer-type-def type-id='9976a1e2' size-in-bits='64' id='5dc0add8'/>
    <qualified-type-def type-id='1bcb9e9d' const='yes' id='dc26f4ed'/>
    <pointer-type-def type-id='dc26f4ed' size-in-bits='64' id='58535545'/>
    <qualified-type-def type-id='22e81644' const='yes' id='deafbe34'/>
    <pointer-type-def type-id='deafbe34' size-in-bits='64' id='aca8493a'/>
    <qualified-type-def type-id='0d12e4cb' const='yes' id='b9c460db'/>
    <pointer-type-def type-id='b9c460db' size-in-bits='64' id='61249b63'/>
    <qualified-type-def type-id='7fd761a0' const='yes' id='1f572810'/>
    <pointer-type-def type-id='1f572810' size-in-bits='64' id='9034534e'/>
    <qualified-type-def type-id='1602474b' const='yes' id='43ed56fb'/>
    <pointer-type-def type-id='43ed56fb' size-in-bits='64' id='bf9fab03'/>
    <qualified-type-def type-id='aebedfc6' const='yes' id='e88005d6'/>
    <pointer-type-def type-id='e88005d6' size-in-bits='64' id='fd896bb4'/>
    <pointer-type-def type-id='6e9fe638' size-in-bits='64' id='c1acb8c2'/>
    <pointer-type-def type-id='72753a62' size-in-bits='64' id='97314984'/>
    <pointer-type-def type-id='802d1515' size-in-bits='64' id='a64b8a39'/>
    <pointer-type-def type-id='fd896bb4' size-in-bits='64' id='bd5469ba'/>
    <qualified-type-def type-id='2d023425' const='yes' id='e91bf075'/>
    <pointer-type-def type-id='e91bf075' size-in-bits='64' id='55fb658d'/>
    <pointer-type-def type-id='9828a0af' size-in-bits='64' id='483812cb'/>
    <qualified-type-def type-id='424aed7f' const='yes' id='d0934b2f'/>
    <pointer-type-def type-id='d0934b2f' size-in-bits='64' id='5cdf18df'/>
    <pointer-type-def type-id='507219d7' size-in-bits='64' id='ca04779b'/>
    <qualified-type-def type-id='a5735dd2' const='yes' id='19d135c2'/>
    <pointer-type-def type-id='19d135c2' size-in-bits='64' id='8c57dc38'/>
    <qualified-type-def type-id='33029f85' const='yes' id='44bcf7b5'/>
    <pointer-type-def type-id='44bcf7b5' size-in-bits='64' id='d479cf4d'/>
    <qualified-type-def type-id='671ecdbb' const='yes' id='3b9b328b'/>
    <pointer-type-def type-id='3b9b328b' size-in-bits='64' id='7650b373'/>
    <qualified-type-def type-id='7a4e22be' const='yes' id='a1fe68ae'/>
    <pointer-type-def type-id='a1fe68ae' size-in-bits='64' id='877e87cc'/>
    <pointer-type-def type-id='37dcbd91' size-in-bits='64' id='a3c6ab45'/>
    <qualified-type-def type-id='f1d522cc' const='yes' id='6fd6db1c'/>
    <pointer-type-def type-id='6fd6db1c' size-in-bits='64' id='453b1602'/>
    <qualified-type-def type-id='869ed38f' const='yes' id='075e78df'/>
    <pointer-type-def type-id='075e78df' size-in-bits='64' id='8eb869af'/>
    <qualified-type-def type-id='3c85fb6a' const='yes' id='bbd47a7a'/>
    <pointer-type-def type-id='bbd47a7a' size-in-bits='64' id='ff7c8bf0'/>
    <qualified-type-def type-id='5c155257' const='yes' id='5f3cd2e7'/>
    <pointer-type-def type-id='5f3cd2e7' size-in-bits='64' id='b9bfd8b7'/>
    <pointer-type-def type-id='1cb09bb7' size-in-bits='64' id='1dacbecb'/>
    <pointer-type-def type-id='aabba2db' size-in-bits='64' id='6b6e7187'/>
    <pointer-type-def type-id='8a8c2fdf' size-in-bits='64' id='9cdd568b'/>
    <pointer-type-def type-id='8ebde561' size-in-bits='64' id='5230661d'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='7408d286' size-in-bits='64' id='55e3a4c4'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='361f7a7d' size-in-bits='64' id='8a8d96f5'/>
    <pointer-type-def type-id='ef62ea9a' size-in-bits='64' id='60835f94'/>
    <pointer-type-def type-id='c62a8255' size-in-bits='64' id='e9f5bcd1'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='af627e89' size-in-bits='64' id='01ffb01d'/>
    <pointer-type-def type-id='5d9ff12a' size-in-bits='64' id='d8add734'/>
    <pointer-type-def type-id='8ca03d20' size-in-bits='64' id='3ee12352'/>
    <pointer-type-def type-id='aa37cd8d' size-in-bits='64' id='47a04259'/>
    <pointer-type-def type-id='28166aad' size-in-bits='64' id='16592d91'/>
    <pointer-type-def type-id='9673ffa8' size-in-bits='64' id='ed0edce2'/>
    <pointer-type-def type-id='acdfd578' size-in-bits='64' id='d9ee41b2'/>
    <pointer-type-def type-id='1238b386' size-in-bits='64' id='8cff4be8'/>
    <pointer-type-def type-id='a4083f43' size-in-bits='64' id='091940cf'/>
    <pointer-type-def type-id='041b3c5f' size-in-bits='64' id='2c341ac3'/>
    <pointer-type-def type-id='c006f974' size-in-bits='64' id='34b6f3a6'/>
    <pointer-type-def type-id='9dd27c50' size-in-bits='64' id='ef2a98e2'/>
    <pointer-type-def type-id='a4bd5338' size-in-bits='64' id='a0078342'/>
    <pointer-type-def type-id='52fbf679' size-in-bits='64' id='8362d935'/>
    <pointer-type-def type-id='fa6e830a' size-in-bits='64' id='8e601824'/>
    <pointer-type-def type-id='469ecf4c' size-in-bits='64' id='e0c34b96'/>
    <pointer-type-def type-id='16aa4c64' size-in-bits='64' id='1b1324ae'/>
    <pointer-type-def type-id='ea901711' size-in-bits='64' id='bda97825'/>
    <pointer-type-def type-id='0db8d5cd' size-in-bits='64' id='66a2fe29'/>
    <pointer-type-def type-id='bbf5f274' size-in-bits='64' id='192ab94e'/>
    <pointer-type-def type-id='2a394af1' size-in-bits='64' id='f5c7ad1d'/>
    <pointer-type-def type-id='21c16996' size-in-bits='64' id='204503c8'/>
    <pointer-type-def type-id='0da75e61' size-in-bits='64' id='d58f66f5'/>
    <pointer-type-def type-id='93cbc768' size-in-bits='64' id='de0c022a'/>
    <pointer-type-def type-id='db2b48b2' size-in-bits='64' id='a83ffce4'/>
    <pointer-type-def type-id='8820abcc' size-in-bits='64' id='cf1c2aee'/>
    <pointer-type-def type-id='0002fe1c' size-in-bits='64' id='72e4fe96'/>
    <pointer-type-def type-id='69b1b483' size-in-bits='64' id='7a2c9e1f'/>
    <pointer-type-def type-id='40aef021' size-in-bits='64' id='f89318a5'/>
    <pointer-type-def type-id='770d44d0' size-in-bits='64' id='a468c73a'/>
    <pointer-type-def type-id='4c00e441' size-in-bits='64' id='06e48a05'/>
    <pointer-type-def type-id='b903a660' size-in-bits='64' id='8a14452a'/>
    <pointer-type-def type-id='1655caf1' size-in-bits='64' id='3374b275'/>
    <pointer-type-def type-id='5420ee8b' size-in-bits='64' id='928e3ff7'/>
    <pointer-type-def type-id='f4b1b8a2' size-in-bits='64' id='d295d05c'/>
    <pointer-type-def type-id='af06a31e' size-in-bits='64' id='4f365978'/>
    <pointer-type-def type-id='e42eb6dc' size-in-bits='64' id='09896676'/>
    <pointer-type-def type-id='97ed5427' size-in-bits='64' id='83edbc63'/>
    <pointer-type-def type-id='d10af37b' size-in-bits='64' id='fc686827'/>
    <pointer-type-def type-id='97bddb24' size-in-bits='64' id='601d6dd6'/>
    <pointer-type-def type-id='fa2374d5' size-in-bits='64' id='34e9f1b1'/>
    <pointer-type-def type-id='8ab981bc' size-in-bits='64' id='3f8d5e66'/>
    <pointer-type-def type-id='1e2679e0' size-in-bits='64' id='4eac887a'/>
    <pointer-type-def type-id='f4d88279' size-in-bits='64' id='68ec0225'/>
    <pointer-type-def type-id='c0fb5619' size-in-bits='64' id='1f20b19d'/>
    <pointer-type-def type-id='d6bccf02' size-in-bits='64' id='e67b180c'/>
    <pointer-type-def type-id='9962ff52' size-in-bits='64' id='487daeec'/>
    <pointer-type-def type-id='78dad760' size-in-bits='64' id='b3e0b3ca'/>
    <pointer-type-def type-id='928ff8f1' size-in-bits='64' id='6e769a2d'/>
    <pointer-type-def type-id='1e864ec1' size-in-bits='64' id='17a7c835'/>
    <pointer-type-def type-id='a4d300e8' size-in-bits='64' id='2106e3ba'/>
    <pointer-type-def type-id='29576c57' size-in-bits='64' id='ca7562eb'/>
    <pointer-type-def type-id='58b863b9' size-in-bits='64' id='5bb86ffd'/>
    <pointer-type-def type-id='607624f9' size-in-bits='64' id='655992c5'/>
    <pointer-type-def type-id='44c64c14' size-in-bits='64' id='22ad2de6'/>
    <pointer-type-def type-id='182ba621' size-in-bits='64' id='8ccc0e35'/>
    <pointer-type-def type-id='9a9ee217' size-in-bits='64' id='6609adf3'/>
    <pointer-type-def type-id='38e02a82' size-in-bits='64' id='418c5594'/>
    <pointer-type-def type-id='3f76893c' size-in-bits='64' id='91ccba46'/>
    <pointer-type-def type-id='8dd04ad0' size-in-bits='64' id='34c4c1ca'/>
    <pointer-type-def type-id='93da71b1' size-in-bits='64' id='c0c9a53d'/>
    <pointer-type-def type-id='b7bc63c4' size-in-bits='64' id='bb912d76'/>
    <pointer-type-def type-id='42edc7dd' size-in-bits='64' id='3ac0f709'/>
    <pointer-type-def type-id='09753afb' size-in-bits='64' id='7e3305bf'/>
    <pointer-type-def type-id='d0066b67' size-in-bits='64' id='69668c6b'/>
    <pointer-type-def type-id='a213f789' size-in-bits='64' id='3a2e49bd'/>
    <pointer-type-def type-id='fbc154cb' size-in-bits='64' id='30eda41f'/>
    <pointer-type-def type-id='953030c1' size-in-bits='64' id='9e7e9cd5'/>
    <pointer-type-def type-id='6039716e' size-in-bits='64' id='e261dda0'/>
    <pointer-type-def type-id='895f55c6' size-in-bits='64' id='41967788'/>
    <pointer-type-def type-id='09a5fc3a' size-in-bits='64' id='2ea78864'/>
    <pointer-type-def type-id='11af791a' size-in-bits='64' id='664f47c4'/>
    <pointer-type-def type-id='b1d028a0' size-in-bits='64' id='7c14932a'/>
    <pointer-type-def type-id='0d5c74d8' size-in-bits='64' id='c2ce41ba'/>
    <pointer-type-def type-id='f2d5d710' size-in-bits='64' id='52a919da'/>
    <pointer-type-def type-id='e04b0823' size-in-bits='64' id='f18a643f'/>
    <pointer-type-def type-id='bb2eca3d' size-in-bits='64' id='0bde0c99'/>
    <pointer-type-def type-id='bb8a497a' size-in-bits='64' id='03f69f0c'/>
    <pointer-type-def type-id='324b4d95' size-in-bits='64' id='04ac8359'/>
    <pointer-type-def type-id='217ab886' size-in-bits='64' id='691f5658'/>
    <pointer-type-def type-id='9e839706' size-in-bits='64' id='dd31ba48'/>
    <pointer-type-def type-id='06cbba41' size-in-bits='64' id='9bfd29cd'/>
    <pointer-type-def type-id='e9f95146' size-in-bits='64' id='919da0a8'/>
    <pointer-type-def type-id='fdaca340' size-in-bits='64' id='8bc2a23a'/>
    <pointer-type-def type-id='acda9095' size-in-bits='64' id='0f04fff1'/>
    <pointer-type-def type-id='49b84718' size-in-bits='64' id='625a4602'/>
    <pointer-type-def type-id='c5d3e9fe' size-in-bits='64' id='285a0e78'/>
    <pointer-type-def type-id='0a3f5e4f' size-in-bits='64' id='2ea4576b'/>
    <pointer-type-def type-id='cf6c2f4a' size-in-bits='64' id='8e4c77ac'/>
    <pointer-type-def type-id='a67da375' size-in-bits='64' id='31a1ee61'/>
    <pointer-type-def type-id='53c07c23' size-in-bits='64' id='a94c948f'/>
    <pointer-type-def type-id='784a6bf1' size-in-bits='64' id='ccce332d'/>
    <pointer-type-def type-id='906ddd35' size-in-bits='64' id='2c5cc2c9'/>
    <pointer-type-def type-id='b099e6b0' size-in-bits='64' id='a357436a'/>
    <pointer-type-def type-id='a3b7ed28' size-in-bits='64' id='4642a882'/>
    <pointer-type-def type-id='e00b0bca' size-in-bits='64' id='e9f75824'/>
    <pointer-type-def type-id='6ceb0863' size-in-bits='64' id='f912635f'/>
    <pointer-type-def type-id='d7e53031' size-in-bits='64' id='c727623d'/>
    <pointer-type-def type-id='712de8ce' size-in-bits='64' id='84ce52d0'/>
    <pointer-type-def type-id='104977ab' size-in-bits='64' id='f3078d2f'/>
    <pointer-type-def type-id='cbe26458' size-in-bits='64' id='7ec56292'/>
    <pointer-type-def type-id='f56cc02a' size-in-bits='64' id='0d3cacec'/>
    <pointer-type-def type-id='2342ae06' size-in-bits='64' id='da0c0f60'/>
    <pointer-type-def type-id='85066df3' size-in-bits='64' id='15ebde4f'/>
    <pointer-type-def type-id='06e44cc0' size-in-bits='64' id='9f004d6a'/>
    <pointer-type-def type-id='453a7f9e' size-in-bits='64' id='71d83a80'/>
    <pointer-type-def type-id='7e0a9e04' size-in-bits='64' id='0f26ab9e'/>
    <pointer-type-def type-id='f56b3dee' size-in-bits='64' id='c485c510'/>
    <pointer-type-def type-id='2d1a4cd1' size-in-bits='64' id='77fd6745'/>
    <pointer-type-def type-id='15977cf7' size-in-bits='64' id='40f262bb'/>
    <pointer-type-def type-id='a13f09a3' size-in-bits='64' id='347385e7'/>
    <pointer-type-def type-id='8e2439c7' size-in-bits='64' id='0b9dcb2b'/>
    <pointer-type-def type-id='2c559547' size-in-bits='64' id='ae9ed33b'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='90421557' size-in-bits='64' id='9507d3c7'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='280aca9b' size-in-bits='64' id='19eb81ee'/>
    <pointer-type-def type-id='c05f7dbd' size-in-bits='64' id='9209b3a1'/>
    <pointer-type-def type-id='52ad4801' size-in-bits='64' id='55bbddf5'/>
    <pointer-type-def type-id='ec8707cd' size-in-bits='64' id='970b86e1'/>
    <pointer-type-def type-id='43471bc7' size-in-bits='64' id='1b57eae3'/>
    <pointer-type-def type-id='d33106c9' size-in-bits='64' id='5d897a60'/>
    <pointer-type-def type-id='5d897a60' size-in-bits='64' id='896b827e'/>
    <pointer-type-def type-id='9068da13' size-in-bits='64' id='a943e956'/>
    <qualified-type-def type-id='a943e956' const='yes' id='f1e1a2c9'/>
    <pointer-type-def type-id='f1e1a2c9' size-in-bits='64' id='a9336b59'/>
    <pointer-type-def type-id='6d0596d4' size-in-bits='64' id='6c378d9e'/>
    <pointer-type-def type-id='a943e956' size-in-bits='64' id='f1e88e34'/>
    <pointer-type-def type-id='f1e88e34' size-in-bits='64' id='ef17b93a'/>
    <pointer-type-def type-id='5ecb9ef1' size-in-bits='64' id='630f602e'/>
    <pointer-type-def type-id='630f602e' size-in-bits='64' id='f534264c'/>
    <pointer-type-def type-id='acf88de5' size-in-bits='64' id='7e1742c9'/>
    <pointer-type-def type-id='5d0b1c17' size-in-bits='64' id='2402bb13'/>
    <pointer-type-def type-id='c2db4c6f' size-in-bits='64' id='f2644a52'/>
    <pointer-type-def type-id='cec69cb1' size-in-bits='64' id='20cf88dc'/>
    <pointer-type-def type-id='c44aa99a' size-in-bits='64' id='df25c153'/>
    <pointer-type-def type-id='68605059' size-in-bits='64' id='6f8d848d'/>
    <pointer-type-def type-id='64dd884c' size-in-bits='64' id='d23cb58e'/>
    <pointer-type-def type-id='8d957343' size-in-bits='64' id='f5c2c737'/>
    <qualified-type-def type-id='df25c153' const='yes' id='42238468'/>
    <pointer-type-def type-id='42238468' size-in-bits='64' id='5fe933e6'/>
    <pointer-type-def type-id='df25c153' size-in-bits='64' id='c16f917b'/>
    <pointer-type-def type-id='95d2e27c' size-in-bits='64' id='ff825679'/>
    <pointer-type-def type-id='ff825679' size-in-bits='64' id='8d2de4a9'/>
    <pointer-type-def type-id='7630759e' size-in-bits='64' id='da789c4f'/>
    <pointer-type-def type-id='d6de5935' size-in-bits='64' id='6d5c10a9'/>
    <pointer-type-def type-id='b541ed04' size-in-bits='64' id='a0bcc9e6'/>
    <pointer-type-def type-id='c0f535fc' size-in-bits='64' id='1d2d47be'/>
    <qualified-type-def type-id='da789c4f' const='yes' id='953b31dc'/>
    <pointer-type-def type-id='953b31dc' size-in-bits='64' id='e22fa642'/>
    <pointer-type-def type-id='da789c4f' size-in-bits='64' id='50de32ff'/>
    <pointer-type-def type-id='a6f38bdc' size-in-bits='64' id='e65a0bdf'/>
    <pointer-type-def type-id='c996042f' size-in-bits='64' id='82a22a9b'/>
    <pointer-type-def type-id='2ddcde30' size-in-bits='64' id='852be74a'/>
    <pointer-type-def type-id='e65a0bdf' size-in-bits='64' id='94c0d2af'/>
    <pointer-type-def type-id='fa401541' size-in-bits='64' id='18be023a'/>
    <pointer-type-def type-id='b264631b' size-in-bits='64' id='2fdaff30'/>
    <pointer-type-def type-id='009257eb' size-in-bits='64' id='7041e91c'/>
    <pointer-type-def type-id='373a1ca3' size-in-bits='64' id='72a762ae'/>
    <pointer-type-def type-id='6b794801' size-in-bits='64' id='f4ccab75'/>
    <pointer-type-def type-id='72a762ae' size-in-bits='64' id='018015cc'/>
    <pointer-type-def type-id='bdbe9432' size-in-bits='64' id='83bf4205'/>
    <pointer-type-def type-id='dd73a3ac' size-in-bits='64' id='160700fe'/>
    <pointer-type-def type-id='51880d6b' size-in-bits='64' id='9321d954'/>
    <pointer-type-def type-id='284c19ce' size-in-bits='64' id='7a34b0d8'/>
    <pointer-type-def type-id='9321d954' size-in-bits='64' id='1c49615a'/>
    <pointer-type-def type-id='0383b6ab' size-in-bits='64' id='fefbc864'/>
    <pointer-type-def type-id='79ad5d87' size-in-bits='64' id='7d466996'/>
    <pointer-type-def type-id='6bf9102a' size-in-bits='64' id='1f49dc77'/>
    <pointer-type-def type-id='e76a6f93' size-in-bits='64' id='ed0f28ea'/>
    <pointer-type-def type-id='22e81644' size-in-bits='64' id='ddd39bff'/>
    <pointer-type-def type-id='ddd39bff' size-in-bits='64' id='091e504f'/>
    <pointer-type-def type-id='091e504f' size-in-bits='64' id='bfb88eff'/>
    <pointer-type-def type-id='424aed7f' size-in-bits='64' id='6a6d6c10'/>
    <pointer-type-def type-id='ea7b44ab' size-in-bits='64' id='3071e957'/>
    <pointer-type-def type-id='2853fec5' size-in-bits='64' id='a604bf41'/>
    <pointer-type-def type-id='51a1f7ba' size-in-bits='64' id='1b5409ec'/>
    <pointer-type-def type-id='6a6d6c10' size-in-bits='64' id='c4415f4e'/>
    <pointer-type-def type-id='671ecdbb' size-in-bits='64' id='0b2e4afc'/>
    <pointer-type-def type-id='ad4aced2' size-in-bits='64' id='2944faa4'/>
    <pointer-type-def type-id='0b2e4afc' size-in-bits='64' id='6fdfcee2'/>
    <pointer-type-def type-id='f1d522cc' size-in-bits='64' id='8ecf2cd9'/>
    <pointer-type-def type-id='3c85fb6a' size-in-bits='64' id='6dd942f7'/>
    <pointer-type-def type-id='5c155257' size-in-bits='64' id='f46b15d4'/>
    <pointer-type-def type-id='94464024' size-in-bits='64' id='3d42d35f'/>
    <pointer-type-def type-id='7d9f5c94' size-in-bits='64' id='6008e096'/>
    <pointer-type-def type-id='d5d38118' size-in-bits='64' id='dd610b3a'/>
    <pointer-type-def type-id='a965d57d' size-in-bits='64' id='01e5b231'/>
    <pointer-type-def type-id='755685ff' size-in-bits='64' id='50fbaebb'/>
    <pointer-type-def type-id='7baccad3' size-in-bits='64' id='6c59955f'/>
    <pointer-type-def type-id='ce8c2c1a' size-in-bits='64' id='7abcf114'/>
    <pointer-type-def type-id='6b135218' size-in-bits='64' id='b0425662'/>
    <pointer-type-def type-id='b227ba2e' size-in-bits='64' id='207f8678'/>
    <pointer-type-def type-id='3a825ddc' size-in-bits='64' id='3188e6d6'/>
    <pointer-type-def type-id='1ec065be' size-in-bits='64' id='82af14b8'/>
    <pointer-type-def type-id='ec5d8da5' size-in-bits='64' id='b352e321'/>
    <pointer-type-def type-id='bf9682cf' size-in-bits='64' id='db33ac4b'/>
    <pointer-type-def type-id='f1b01ca5' size-in-bits='64' id='e7729bb9'/>
    <pointer-type-def type-id='e46ebf16' size-in-bits='64' id='47100880'/>
    <pointer-type-def type-id='ba118ff7' size-in-bits='64' id='7142e443'/>
    <pointer-type-def type-id='dd8c79b0' size-in-bits='64' id='a6a91bda'/>
    <pointer-type-def type-id='598ae334' size-in-bits='64' id='182ff64e'/>
    <pointer-type-def type-id='33a2ec90' size-in-bits='64' id='e38285ca'/>
    <pointer-type-def type-id='b63acb63' size-in-bits='64' id='7e232517'/>
    <pointer-type-def type-id='45b4d2cb' size-in-bits='64' id='c5ffc2bf'/>
    <pointer-type-def type-id='9f9bf901' size-in-bits='64' id='7cf4a8d5'/>
    <pointer-type-def type-id='b1ed5b9b' size-in-bits='64' id='fa8d977f'/>
    <pointer-type-def type-id='9b4edc44' size-in-bits='64' id='84b6738e'/>
    <pointer-type-def type-id='12f53eda' size-in-bits='64' id='5b1bd004'/>
    <pointer-type-def type-id='c49760a5' size-in-bits='64' id='a0680d49'/>
    <pointer-type-def type-id='e3b4143f' size-in-bits='64' id='75c0156b'/>
    <pointer-type-def type-id='e74d3868' size-in-bits='64' id='354ac932'/>
    <pointer-type-def type-id='9f5de201' size-in-bits='64' id='03512415'/>
    <pointer-type-def type-id='b6d7babd' size-in-bits='64' id='35f23021'/>
    <pointer-type-def type-id='6a242996' size-in-bits='64' id='89917f88'/>
    <pointer-type-def type-id='cfaa6d8b' size-in-bits='64' id='504ced77'/>
    <pointer-type-def type-id='88718bd6' size-in-bits='64' id='10b75148'/>
    <pointer-type-def type-id='b46da24d' size-in-bits='64' id='a2a3ac81'/>
    <pointer-type-def type-id='d96197d6' size-in-bits='64' id='85d7cbe8'/>
    <pointer-type-def type-id='0e144845' size-in-bits='64' id='8976d189'/>
    <pointer-type-def type-id='74e9f2f7' size-in-bits='64' id='557de0b3'/>
    <pointer-type-def type-id='7817bdf4' size-in-bits='64' id='c76c74ee'/>
    <pointer-type-def type-id='63de9bd6' size-in-bits='64' id='04d80890'/>
    <pointer-type-def type-id='9cb659ee' size-in-bits='64' id='7ef5c4c8'/>
    <pointer-type-def type-id='8a54709e' size-in-bits='64' id='85353a08'/>
    <pointer-type-def type-id='7dde00c9' size-in-bits='64' id='5c2258b5'/>
    <pointer-type-def type-id='0339d1f9' size-in-bits='64' id='3f42d695'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='39958bb9' size-in-bits='64' id='474422a5'/>
    <pointer-type-def type-id='8c0cf774' size-in-bits='64' id='c29b5356'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='vf_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='f90bed78'/>
    <class-decl name='vf_call' is-struct='yes' visibility='default' is-declaration-only='yes' id='dd7cfa52'/>
    <class-decl name='vf_device' is-struct='yes' visibility='default' is-declaration-only='yes' id='64c95330'/>
    <class-decl name='vf_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='d30a49d8'/>
    <class-decl name='vf_image' is-struct='yes' visibility='default' is-declaration-only='yes' id='e012bb83'/>
    <class-decl name='vf_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='21902621'/>
    <class-decl name='vf_label_set' is-struct='yes' visibility='default' is-declaration-only='yes' id='c24dfb67'/>
    <class-decl name='vf_mesh' is-struct='yes' visibility='default' is-declaration-only='yes' id='bfda15f7'/>
    <class-decl name='vf_pipeline' is-struct='yes' visibility='default' is-declaration-only='yes' id='a94e6178'/>
    <class-decl name='vf_plan' is-struct='yes' visibility='default' is-declaration-only='yes' id='85baa6f5'/>
    <class-decl name='vf_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='5734b7ce'/>
    <class-decl name='vf_table' is-struct='yes' visibility='default' is-declaration-only='yes' id='2b8d3242'/>
    <class-decl name='vf_transform' is-struct='yes' visibility='default' is-declaration-only='yes' id='d2491086'/>
    <class-decl name='vf_translation' is-struct='yes' visibility='default' is-declaration-only='yes' id='720cfe11'/>
    <class-decl name='vf_voxel' is-struct='yes' visibility='default' is-declaration-only='yes' id='901039be'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='to_vf_affine_apply' type-id='6008e096' mangled-name='to_vf_affine_apply' visibility='default' elf-symbol-id='to_vf_affine_apply'/>
    <var-decl name='to_vf_affine_invert' type-id='2c341ac3' mangled-name='to_vf_affine_invert' visibility='default' elf-symbol-id='to_vf_affine_invert'/>
    <var-decl name='to_vf_affine_then' type-id='34b6f3a6' mangled-name='to_vf_affine_then' visibility='default' elf-symbol-id='to_vf_affine_then'/>
    <var-decl name='to_vf_call_output' type-id='347385e7' mangled-name='to_vf_call_output' visibility='default' elf-symbol-id='to_vf_call_output'/>
    <var-decl name='to_vf_call_output_shape' type-id='c1acb8c2' mangled-name='to_vf_call_output_shape' visibility='default' elf-symbol-id='to_vf_call_output_shape'/>
    <var-decl name='to_vf_call_plan' type-id='34c4c1ca' mangled-name='to_vf_call_plan' visibility='default' elf-symbol-id='to_vf_call_plan'/>
    <var-decl name='to_vf_call_run' type-id='17a7c835' mangled-name='to_vf_call_run' visibility='default' elf-symbol-id='to_vf_call_run'/>
    <var-decl name='to_vf_device_choose' type-id='72e4fe96' mangled-name='to_vf_device_choose' visibility='default' elf-symbol-id='to_vf_device_choose'/>
    <var-decl name='to_vf_device_from_json' type-id='f89318a5' mangled-name='to_vf_device_from_json' visibility='default' elf-symbol-id='to_vf_device_from_json'/>
    <var-decl name='to_vf_device_info_of' type-id='9431773b' mangled-name='to_vf_device_info_of' visibility='default' elf-symbol-id='to_vf_device_info_of'/>
    <var-decl name='to_vf_device_memory_use' type-id='bda97825' mangled-name='to_vf_device_memory_use' visibility='default' elf-symbol-id='to_vf_device_memory_use'/>
    <var-decl name='to_vf_device_to_json' type-id='e451dca4' mangled-name='to_vf_device_to_json' visibility='default' elf-symbol-id='to_vf_device_to_json'/>
    <var-decl name='to_vf_device_trim' type-id='50fbaebb' mangled-name='to_vf_device_trim' visibility='default' elf-symbol-id='to_vf_device_trim'/>
    <var-decl name='to_vf_device_type_name' type-id='ac6058ca' mangled-name='to_vf_device_type_name' visibility='default' elf-symbol-id='to_vf_device_type_name'/>
    <var-decl name='to_vf_devices' type-id='6c378d9e' mangled-name='to_vf_devices' visibility='default' elf-symbol-id='to_vf_devices'/>
    <var-decl name='to_vf_devices_match' type-id='8a14452a' mangled-name='to_vf_devices_match' visibility='default' elf-symbol-id='to_vf_devices_match'/>
    <var-decl name='to_vf_devices_wait' type-id='03f69f0c' mangled-name='to_vf_devices_wait' visibility='default' elf-symbol-id='to_vf_devices_wait'/>
    <var-decl name='to_vf_error_free' type-id='6c59955f' mangled-name='to_vf_error_free' visibility='default' elf-symbol-id='to_vf_error_free'/>
    <var-decl name='to_vf_error_message' type-id='1d382d6f' mangled-name='to_vf_error_message' visibility='default' elf-symbol-id='to_vf_error_message'/>
    <var-decl name='to_vf_fail' type-id='2106e3ba' mangled-name='to_vf_fail' visibility='default' elf-symbol-id='to_vf_fail'/>
    <var-decl name='to_vf_file_describe' type-id='a83ffce4' mangled-name='to_vf_file_describe' visibility='default' elf-symbol-id='to_vf_file_describe'/>
    <var-decl name='to_vf_filter_find' type-id='cf1c2aee' mangled-name='to_vf_filter_find' visibility='default' elf-symbol-id='to_vf_filter_find'/>
    <var-decl name='to_vf_filter_help' type-id='9e01a7d0' mangled-name='to_vf_filter_help' visibility='default' elf-symbol-id='to_vf_filter_help'/>
    <var-decl name='to_vf_filter_to_json' type-id='9e01a7d0' mangled-name='to_vf_filter_to_json' visibility='default' elf-symbol-id='to_vf_filter_to_json'/>
    <var-decl name='to_vf_filters' type-id='650f60e1' mangled-name='to_vf_filters' visibility='default' elf-symbol-id='to_vf_filters'/>
    <var-decl name='to_vf_free' type-id='b7f9d8e6' mangled-name='to_vf_free' visibility='default' elf-symbol-id='to_vf_free'/>
    <var-decl name='to_vf_grid_index_to_world' type-id='ef2a98e2' mangled-name='to_vf_grid_index_to_world' visibility='default' elf-symbol-id='to_vf_grid_index_to_world'/>
    <var-decl name='to_vf_grid_make' type-id='8362d935' mangled-name='to_vf_grid_make' visibility='default' elf-symbol-id='to_vf_grid_make'/>
    <var-decl name='to_vf_grid_matches' type-id='24d7160e' mangled-name='to_vf_grid_matches' visibility='default' elf-symbol-id='to_vf_grid_matches'/>
    <var-decl name='to_vf_grid_place' type-id='7abcf114' mangled-name='to_vf_grid_place' visibility='default' elf-symbol-id='to_vf_grid_place'/>
    <var-decl name='to_vf_grid_voxel_volume' type-id='1dacbecb' mangled-name='to_vf_grid_voxel_volume' visibility='default' elf-symbol-id='to_vf_grid_voxel_volume'/>
    <var-decl name='to_vf_grid_voxels' type-id='01ffb01d' mangled-name='to_vf_grid_voxels' visibility='default' elf-symbol-id='to_vf_grid_voxels'/>
    <var-decl name='to_vf_histogram' type-id='7c14932a' mangled-name='to_vf_histogram' visibility='default' elf-symbol-id='to_vf_histogram'/>
    <var-decl name='to_vf_image_buffer' type-id='9209b3a1' mangled-name='to_vf_image_buffer' visibility='default' elf-symbol-id='to_vf_image_buffer'/>
    <var-decl name='to_vf_image_coarser' type-id='6f8d848d' mangled-name='to_vf_image_coarser' visibility='default' elf-symbol-id='to_vf_image_coarser'/>
    <var-decl name='to_vf_image_has_layers' type-id='b8a6459b' mangled-name='to_vf_image_has_layers' visibility='default' elf-symbol-id='to_vf_image_has_layers'/>
    <var-decl name='to_vf_image_is_lazy' type-id='9bd05474' mangled-name='to_vf_image_is_lazy' visibility='default' elf-symbol-id='to_vf_image_is_lazy'/>
    <var-decl name='to_vf_image_label_set' type-id='6d5c10a9' mangled-name='to_vf_image_label_set' visibility='default' elf-symbol-id='to_vf_image_label_set'/>
    <var-decl name='to_vf_image_meta' type-id='4eefdc89' mangled-name='to_vf_image_meta' visibility='default' elf-symbol-id='to_vf_image_meta'/>
    <var-decl name='to_vf_image_meta_key' type-id='5f416cf8' mangled-name='to_vf_image_meta_key' visibility='default' elf-symbol-id='to_vf_image_meta_key'/>
    <var-decl name='to_vf_image_new' type-id='09896676' mangled-name='to_vf_image_new' visibility='default' elf-symbol-id='to_vf_image_new'/>
    <var-decl name='to_vf_image_new_lazy' type-id='d295d05c' mangled-name='to_vf_image_new_lazy' visibility='default' elf-symbol-id='to_vf_image_new_lazy'/>
    <var-decl name='to_vf_image_read' type-id='8ccc0e35' mangled-name='to_vf_image_read' visibility='default' elf-symbol-id='to_vf_image_read'/>
    <var-decl name='to_vf_image_ref' type-id='d23cb58e' mangled-name='to_vf_image_ref' visibility='default' elf-symbol-id='to_vf_image_ref'/>
    <var-decl name='to_vf_image_region' type-id='5bb86ffd' mangled-name='to_vf_image_region' visibility='default' elf-symbol-id='to_vf_image_region'/>
    <var-decl name='to_vf_image_set_coarser' type-id='82af14b8' mangled-name='to_vf_image_set_coarser' visibility='default' elf-symbol-id='to_vf_image_set_coarser'/>
    <var-decl name='to_vf_image_set_label_set' type-id='655992c5' mangled-name='to_vf_image_set_label_set' visibility='default' elf-symbol-id='to_vf_image_set_label_set'/>
    <var-decl name='to_vf_image_set_meta' type-id='207f8678' mangled-name='to_vf_image_set_meta' visibility='default' elf-symbol-id='to_vf_image_set_meta'/>
    <var-decl name='to_vf_image_set_space' type-id='3188e6d6' mangled-name='to_vf_image_set_space' visibility='default' elf-symbol-id='to_vf_image_set_space'/>
    <var-decl name='to_vf_image_shape' type-id='97314984' mangled-name='to_vf_image_shape' visibility='default' elf-symbol-id='to_vf_image_shape'/>
    <var-decl name='to_vf_image_space' type-id='204503c8' mangled-name='to_vf_image_space' visibility='default' elf-symbol-id='to_vf_image_space'/>
    <var-decl name='to_vf_image_sweep' type-id='ca7562eb' mangled-name='to_vf_image_sweep' visibility='default' elf-symbol-id='to_vf_image_sweep'/>
    <var-decl name='to_vf_image_unref' type-id='b0425662' mangled-name='to_vf_image_unref' visibility='default' elf-symbol-id='to_vf_image_unref'/>
    <var-decl name='to_vf_image_wait' type-id='22ad2de6' mangled-name='to_vf_image_wait' visibility='default' elf-symbol-id='to_vf_image_wait'/>
    <var-decl name='to_vf_image_wrap' type-id='83edbc63' mangled-name='to_vf_image_wrap' visibility='default' elf-symbol-id='to_vf_image_wrap'/>
    <var-decl name='to_vf_image_write' type-id='8ccc0e35' mangled-name='to_vf_image_write' visibility='default' elf-symbol-id='to_vf_image_write'/>
    <var-decl name='to_vf_job_call' type-id='418c5594' mangled-name='to_vf_job_call' visibility='default' elf-symbol-id='to_vf_job_call'/>
    <var-decl name='to_vf_job_copy' type-id='970b86e1' mangled-name='to_vf_job_copy' visibility='default' elf-symbol-id='to_vf_job_copy'/>
    <var-decl name='to_vf_job_copy_component' type-id='2ea78864' mangled-name='to_vf_job_copy_component' visibility='default' elf-symbol-id='to_vf_job_copy_component'/>
    <var-decl name='to_vf_job_device_info' type-id='8c94d69c' mangled-name='to_vf_job_device_info' visibility='default' elf-symbol-id='to_vf_job_device_info'/>
    <var-decl name='to_vf_job_discard' type-id='7142e443' mangled-name='to_vf_job_discard' visibility='default' elf-symbol-id='to_vf_job_discard'/>
    <var-decl name='to_vf_job_discard_image' type-id='a6a91bda' mangled-name='to_vf_job_discard_image' visibility='default' elf-symbol-id='to_vf_job_discard_image'/>
    <var-decl name='to_vf_job_error' type-id='7e1742c9' mangled-name='to_vf_job_error' visibility='default' elf-symbol-id='to_vf_job_error'/>
    <var-decl name='to_vf_job_find_filter' type-id='6609adf3' mangled-name='to_vf_job_find_filter' visibility='default' elf-symbol-id='to_vf_job_find_filter'/>
    <var-decl name='to_vf_job_frame' type-id='d8add734' mangled-name='to_vf_job_frame' visibility='default' elf-symbol-id='to_vf_job_frame'/>
    <var-decl name='to_vf_job_gather' type-id='c0c9a53d' mangled-name='to_vf_job_gather' visibility='default' elf-symbol-id='to_vf_job_gather'/>
    <var-decl name='to_vf_job_image' type-id='69668c6b' mangled-name='to_vf_job_image' visibility='default' elf-symbol-id='to_vf_job_image'/>
    <var-decl name='to_vf_job_input' type-id='f5c2c737' mangled-name='to_vf_job_input' visibility='default' elf-symbol-id='to_vf_job_input'/>
    <var-decl name='to_vf_job_input_mesh' type-id='82a22a9b' mangled-name='to_vf_job_input_mesh' visibility='default' elf-symbol-id='to_vf_job_input_mesh'/>
    <var-decl name='to_vf_job_input_table' type-id='ca04779b' mangled-name='to_vf_job_input_table' visibility='default' elf-symbol-id='to_vf_job_input_table'/>
    <var-decl name='to_vf_job_input_value' type-id='0b9dcb2b' mangled-name='to_vf_job_input_value' visibility='default' elf-symbol-id='to_vf_job_input_value'/>
    <var-decl name='to_vf_job_is_first_frame' type-id='6f3b31f9' mangled-name='to_vf_job_is_first_frame' visibility='default' elf-symbol-id='to_vf_job_is_first_frame'/>
    <var-decl name='to_vf_job_is_gpu' type-id='6f3b31f9' mangled-name='to_vf_job_is_gpu' visibility='default' elf-symbol-id='to_vf_job_is_gpu'/>
    <var-decl name='to_vf_job_is_in_parts' type-id='6f3b31f9' mangled-name='to_vf_job_is_in_parts' visibility='default' elf-symbol-id='to_vf_job_is_in_parts'/>
    <var-decl name='to_vf_job_iteration' type-id='d8add734' mangled-name='to_vf_job_iteration' visibility='default' elf-symbol-id='to_vf_job_iteration'/>
    <var-decl name='to_vf_job_next_iteration' type-id='30eda41f' mangled-name='to_vf_job_next_iteration' visibility='default' elf-symbol-id='to_vf_job_next_iteration'/>
    <var-decl name='to_vf_job_next_part' type-id='e261dda0' mangled-name='to_vf_job_next_part' visibility='default' elf-symbol-id='to_vf_job_next_part'/>
    <var-decl name='to_vf_job_offset' type-id='d1200f80' mangled-name='to_vf_job_offset' visibility='default' elf-symbol-id='to_vf_job_offset'/>
    <var-decl name='to_vf_job_output' type-id='f5c2c737' mangled-name='to_vf_job_output' visibility='default' elf-symbol-id='to_vf_job_output'/>
    <var-decl name='to_vf_job_output_offset' type-id='d1200f80' mangled-name='to_vf_job_output_offset' visibility='default' elf-symbol-id='to_vf_job_output_offset'/>
    <var-decl name='to_vf_job_paste' type-id='664f47c4' mangled-name='to_vf_job_paste' visibility='default' elf-symbol-id='to_vf_job_paste'/>
    <var-decl name='to_vf_job_plan' type-id='160700fe' mangled-name='to_vf_job_plan' visibility='default' elf-symbol-id='to_vf_job_plan'/>
    <var-decl name='to_vf_job_program' type-id='7a34b0d8' mangled-name='to_vf_job_program' visibility='default' elf-symbol-id='to_vf_job_program'/>
    <var-decl name='to_vf_job_progress' type-id='3a2e49bd' mangled-name='to_vf_job_progress' visibility='default' elf-symbol-id='to_vf_job_progress'/>
    <var-decl name='to_vf_job_read' type-id='9e7e9cd5' mangled-name='to_vf_job_read' visibility='default' elf-symbol-id='to_vf_job_read'/>
    <var-decl name='to_vf_job_reduce' type-id='3ac0f709' mangled-name='to_vf_job_reduce' visibility='default' elf-symbol-id='to_vf_job_reduce'/>
    <var-decl name='to_vf_job_scratch' type-id='55bbddf5' mangled-name='to_vf_job_scratch' visibility='default' elf-symbol-id='to_vf_job_scratch'/>
    <var-decl name='to_vf_job_separable' type-id='7e3305bf' mangled-name='to_vf_job_separable' visibility='default' elf-symbol-id='to_vf_job_separable'/>
    <var-decl name='to_vf_job_set_output' type-id='db33ac4b' mangled-name='to_vf_job_set_output' visibility='default' elf-symbol-id='to_vf_job_set_output'/>
    <var-decl name='to_vf_job_set_output_mesh' type-id='e7729bb9' mangled-name='to_vf_job_set_output_mesh' visibility='default' elf-symbol-id='to_vf_job_set_output_mesh'/>
    <var-decl name='to_vf_job_set_output_table' type-id='47100880' mangled-name='to_vf_job_set_output_table' visibility='default' elf-symbol-id='to_vf_job_set_output_table'/>
    <var-decl name='to_vf_job_set_output_value' type-id='b352e321' mangled-name='to_vf_job_set_output_value' visibility='default' elf-symbol-id='to_vf_job_set_output_value'/>
    <var-decl name='to_vf_job_stencil' type-id='91ccba46' mangled-name='to_vf_job_stencil' visibility='default' elf-symbol-id='to_vf_job_stencil'/>
    <var-decl name='to_vf_job_write' type-id='9e7e9cd5' mangled-name='to_vf_job_write' visibility='default' elf-symbol-id='to_vf_job_write'/>
    <var-decl name='to_vf_job_zeros' type-id='55bbddf5' mangled-name='to_vf_job_zeros' visibility='default' elf-symbol-id='to_vf_job_zeros'/>
    <var-decl name='to_vf_keep_label_set' type-id='a0bcc9e6' mangled-name='to_vf_keep_label_set' visibility='default' elf-symbol-id='to_vf_keep_label_set'/>
    <var-decl name='to_vf_kind_name' type-id='ee2242e3' mangled-name='to_vf_kind_name' visibility='default' elf-symbol-id='to_vf_kind_name'/>
    <var-decl name='to_vf_label_set_at' type-id='a551af75' mangled-name='to_vf_label_set_at' visibility='default' elf-symbol-id='to_vf_label_set_at'/>
    <var-decl name='to_vf_label_set_count' type-id='47a04259' mangled-name='to_vf_label_set_count' visibility='default' elf-symbol-id='to_vf_label_set_count'/>
    <var-decl name='to_vf_label_set_equals' type-id='6d9463b4' mangled-name='to_vf_label_set_equals' visibility='default' elf-symbol-id='to_vf_label_set_equals'/>
    <var-decl name='to_vf_label_set_find' type-id='1bae2b36' mangled-name='to_vf_label_set_find' visibility='default' elf-symbol-id='to_vf_label_set_find'/>
    <var-decl name='to_vf_label_set_new' type-id='3374b275' mangled-name='to_vf_label_set_new' visibility='default' elf-symbol-id='to_vf_label_set_new'/>
    <var-decl name='to_vf_label_set_ref' type-id='1d2d47be' mangled-name='to_vf_label_set_ref' visibility='default' elf-symbol-id='to_vf_label_set_ref'/>
    <var-decl name='to_vf_label_set_unref' type-id='182ff64e' mangled-name='to_vf_label_set_unref' visibility='default' elf-symbol-id='to_vf_label_set_unref'/>
    <var-decl name='to_vf_mesh_new' type-id='6e769a2d' mangled-name='to_vf_mesh_new' visibility='default' elf-symbol-id='to_vf_mesh_new'/>
    <var-decl name='to_vf_mesh_new_like' type-id='852be74a' mangled-name='to_vf_mesh_new_like' visibility='default' elf-symbol-id='to_vf_mesh_new_like'/>
    <var-decl name='to_vf_mesh_read' type-id='f18a643f' mangled-name='to_vf_mesh_read' visibility='default' elf-symbol-id='to_vf_mesh_read'/>
    <var-decl name='to_vf_mesh_ref' type-id='852be74a' mangled-name='to_vf_mesh_ref' visibility='default' elf-symbol-id='to_vf_mesh_ref'/>
    <var-decl name='to_vf_mesh_triangle_buffer' type-id='1b57eae3' mangled-name='to_vf_mesh_triangle_buffer' visibility='default' elf-symbol-id='to_vf_mesh_triangle_buffer'/>
    <var-decl name='to_vf_mesh_triangle_count' type-id='3ee12352' mangled-name='to_vf_mesh_triangle_count' visibility='default' elf-symbol-id='to_vf_mesh_triangle_count'/>
    <var-decl name='to_vf_mesh_unref' type-id='e38285ca' mangled-name='to_vf_mesh_unref' visibility='default' elf-symbol-id='to_vf_mesh_unref'/>
    <var-decl name='to_vf_mesh_vertex_buffer' type-id='1b57eae3' mangled-name='to_vf_mesh_vertex_buffer' visibility='default' elf-symbol-id='to_vf_mesh_vertex_buffer'/>
    <var-decl name='to_vf_mesh_vertex_count' type-id='3ee12352' mangled-name='to_vf_mesh_vertex_count' visibility='default' elf-symbol-id='to_vf_mesh_vertex_count'/>
    <var-decl name='to_vf_mesh_write' type-id='0bde0c99' mangled-name='to_vf_mesh_write' visibility='default' elf-symbol-id='to_vf_mesh_write'/>
    <var-decl name='to_vf_neighbourhood_program' type-id='bb912d76' mangled-name='to_vf_neighbourhood_program' visibility='default' elf-symbol-id='to_vf_neighbourhood_program'/>
    <var-decl name='to_vf_neighbourhood_run' type-id='c2ce41ba' mangled-name='to_vf_neighbourhood_run' visibility='default' elf-symbol-id='to_vf_neighbourhood_run'/>
    <var-decl name='to_vf_parse_size' type-id='7a2c9e1f' mangled-name='to_vf_parse_size' visibility='default' elf-symbol-id='to_vf_parse_size'/>
    <var-decl name='to_vf_pipeline_add' type-id='dd31ba48' mangled-name='to_vf_pipeline_add' visibility='default' elf-symbol-id='to_vf_pipeline_add'/>
    <var-decl name='to_vf_pipeline_chain' type-id='de0c022a' mangled-name='to_vf_pipeline_chain' visibility='default' elf-symbol-id='to_vf_pipeline_chain'/>
    <var-decl name='to_vf_pipeline_check' type-id='4642a882' mangled-name='to_vf_pipeline_check' visibility='default' elf-symbol-id='to_vf_pipeline_check'/>
    <var-decl name='to_vf_pipeline_collect' type-id='691f5658' mangled-name='to_vf_pipeline_collect' visibility='default' elf-symbol-id='to_vf_pipeline_collect'/>
    <var-decl name='to_vf_pipeline_dot' type-id='bbe1dfb4' mangled-name='to_vf_pipeline_dot' visibility='default' elf-symbol-id='to_vf_pipeline_dot'/>
    <var-decl name='to_vf_pipeline_end_streams' type-id='95851795' mangled-name='to_vf_pipeline_end_streams' visibility='default' elf-symbol-id='to_vf_pipeline_end_streams'/>
    <var-decl name='to_vf_pipeline_filter' type-id='cf1c2aee' mangled-name='to_vf_pipeline_filter' visibility='default' elf-symbol-id='to_vf_pipeline_filter'/>
    <var-decl name='to_vf_pipeline_flow' type-id='928e3ff7' mangled-name='to_vf_pipeline_flow' visibility='default' elf-symbol-id='to_vf_pipeline_flow'/>
    <var-decl name='to_vf_pipeline_frames' type-id='8bc2a23a' mangled-name='to_vf_pipeline_frames' visibility='default' elf-symbol-id='to_vf_pipeline_frames'/>
    <var-decl name='to_vf_pipeline_free' type-id='7e232517' mangled-name='to_vf_pipeline_free' visibility='default' elf-symbol-id='to_vf_pipeline_free'/>
    <var-decl name='to_vf_pipeline_image' type-id='625a4602' mangled-name='to_vf_pipeline_image' visibility='default' elf-symbol-id='to_vf_pipeline_image'/>
    <var-decl name='to_vf_pipeline_load' type-id='06e48a05' mangled-name='to_vf_pipeline_load' visibility='default' elf-symbol-id='to_vf_pipeline_load'/>
    <var-decl name='to_vf_pipeline_load_sources' type-id='3f8d5e66' mangled-name='to_vf_pipeline_load_sources' visibility='default' elf-symbol-id='to_vf_pipeline_load_sources'/>
    <var-decl name='to_vf_pipeline_mesh' type-id='285a0e78' mangled-name='to_vf_pipeline_mesh' visibility='default' elf-symbol-id='to_vf_pipeline_mesh'/>
    <var-decl name='to_vf_pipeline_new' type-id='f4ccab75' mangled-name='to_vf_pipeline_new' visibility='default' elf-symbol-id='to_vf_pipeline_new'/>
    <var-decl name='to_vf_pipeline_outline' type-id='a604bf41' mangled-name='to_vf_pipeline_outline' visibility='default' elf-symbol-id='to_vf_pipeline_outline'/>
    <var-decl name='to_vf_pipeline_params' type-id='a604bf41' mangled-name='to_vf_pipeline_params' visibility='default' elf-symbol-id='to_vf_pipeline_params'/>
    <var-decl name='to_vf_pipeline_parse' type-id='919da0a8' mangled-name='to_vf_pipeline_parse' visibility='default' elf-symbol-id='to_vf_pipeline_parse'/>
    <var-decl name='to_vf_pipeline_profile' type-id='a604bf41' mangled-name='to_vf_pipeline_profile' visibility='default' elf-symbol-id='to_vf_pipeline_profile'/>
    <var-decl name='to_vf_pipeline_receive' type-id='04ac8359' mangled-name='to_vf_pipeline_receive' visibility='default' elf-symbol-id='to_vf_pipeline_receive'/>
    <var-decl name='to_vf_pipeline_run' type-id='4642a882' mangled-name='to_vf_pipeline_run' visibility='default' elf-symbol-id='to_vf_pipeline_run'/>
    <var-decl name='to_vf_pipeline_set' type-id='9bfd29cd' mangled-name='to_vf_pipeline_set' visibility='default' elf-symbol-id='to_vf_pipeline_set'/>
    <var-decl name='to_vf_pipeline_set_frames' type-id='a94c948f' mangled-name='to_vf_pipeline_set_frames' visibility='default' elf-symbol-id='to_vf_pipeline_set_frames'/>
    <var-decl name='to_vf_pipeline_set_image' type-id='ccce332d' mangled-name='to_vf_pipeline_set_image' visibility='default' elf-symbol-id='to_vf_pipeline_set_image'/>
    <var-decl name='to_vf_pipeline_set_mesh' type-id='2c5cc2c9' mangled-name='to_vf_pipeline_set_mesh' visibility='default' elf-symbol-id='to_vf_pipeline_set_mesh'/>
    <var-decl name='to_vf_pipeline_set_param' type-id='919da0a8' mangled-name='to_vf_pipeline_set_param' visibility='default' elf-symbol-id='to_vf_pipeline_set_param'/>
    <var-decl name='to_vf_pipeline_set_table' type-id='a357436a' mangled-name='to_vf_pipeline_set_table' visibility='default' elf-symbol-id='to_vf_pipeline_set_table'/>
    <var-decl name='to_vf_pipeline_set_translator' type-id='e9f75824' mangled-name='to_vf_pipeline_set_translator' visibility='default' elf-symbol-id='to_vf_pipeline_set_translator'/>
    <var-decl name='to_vf_pipeline_set_value' type-id='31a1ee61' mangled-name='to_vf_pipeline_set_value' visibility='default' elf-symbol-id='to_vf_pipeline_set_value'/>
    <var-decl name='to_vf_pipeline_set_values' type-id='0f04fff1' mangled-name='to_vf_pipeline_set_values' visibility='default' elf-symbol-id='to_vf_pipeline_set_values'/>
    <var-decl name='to_vf_pipeline_sources' type-id='c727623d' mangled-name='to_vf_pipeline_sources' visibility='default' elf-symbol-id='to_vf_pipeline_sources'/>
    <var-decl name='to_vf_pipeline_table' type-id='2ea4576b' mangled-name='to_vf_pipeline_table' visibility='default' elf-symbol-id='to_vf_pipeline_table'/>
    <var-decl name='to_vf_pipeline_value' type-id='8e4c77ac' mangled-name='to_vf_pipeline_value' visibility='default' elf-symbol-id='to_vf_pipeline_value'/>
    <var-decl name='to_vf_pipeline_visit_paths' type-id='f912635f' mangled-name='to_vf_pipeline_visit_paths' visibility='default' elf-symbol-id='to_vf_pipeline_visit_paths'/>
    <var-decl name='to_vf_plan_affine_gather' type-id='0d3cacec' mangled-name='to_vf_plan_affine_gather' visibility='default' elf-symbol-id='to_vf_plan_affine_gather'/>
    <var-decl name='to_vf_plan_box_radius' type-id='7ec56292' mangled-name='to_vf_plan_box_radius' visibility='default' elf-symbol-id='to_vf_plan_box_radius'/>
    <var-decl name='to_vf_plan_emit_frames' type-id='03512415' mangled-name='to_vf_plan_emit_frames' visibility='default' elf-symbol-id='to_vf_plan_emit_frames'/>
    <var-decl name='to_vf_plan_error' type-id='2402bb13' mangled-name='to_vf_plan_error' visibility='default' elf-symbol-id='to_vf_plan_error'/>
    <var-decl name='to_vf_plan_frame_range' type-id='354ac932' mangled-name='to_vf_plan_frame_range' visibility='default' elf-symbol-id='to_vf_plan_frame_range'/>
    <var-decl name='to_vf_plan_frames' type-id='a0078342' mangled-name='to_vf_plan_frames' visibility='default' elf-symbol-id='to_vf_plan_frames'/>
    <var-decl name='to_vf_plan_halo' type-id='fa8d977f' mangled-name='to_vf_plan_halo' visibility='default' elf-symbol-id='to_vf_plan_halo'/>
    <var-decl name='to_vf_plan_history' type-id='75c0156b' mangled-name='to_vf_plan_history' visibility='default' elf-symbol-id='to_vf_plan_history'/>
    <var-decl name='to_vf_plan_input' type-id='a64b8a39' mangled-name='to_vf_plan_input' visibility='default' elf-symbol-id='to_vf_plan_input'/>
    <var-decl name='to_vf_plan_input_count' type-id='60835f94' mangled-name='to_vf_plan_input_count' visibility='default' elf-symbol-id='to_vf_plan_input_count'/>
    <var-decl name='to_vf_plan_input_kind' type-id='8e601824' mangled-name='to_vf_plan_input_kind' visibility='default' elf-symbol-id='to_vf_plan_input_kind'/>
    <var-decl name='to_vf_plan_input_value' type-id='ae9ed33b' mangled-name='to_vf_plan_input_value' visibility='default' elf-symbol-id='to_vf_plan_input_value'/>
    <var-decl name='to_vf_plan_keep_waiting' type-id='84ce52d0' mangled-name='to_vf_plan_keep_waiting' visibility='default' elf-symbol-id='to_vf_plan_keep_waiting'/>
    <var-decl name='to_vf_plan_mapped_halo' type-id='84b6738e' mangled-name='to_vf_plan_mapped_halo' visibility='default' elf-symbol-id='to_vf_plan_mapped_halo'/>
    <var-decl name='to_vf_plan_new_state' type-id='c29b5356' mangled-name='to_vf_plan_new_state' visibility='default' elf-symbol-id='to_vf_plan_new_state'/>
    <var-decl name='to_vf_plan_output' type-id='da0c0f60' mangled-name='to_vf_plan_output' visibility='default' elf-symbol-id='to_vf_plan_output'/>
    <var-decl name='to_vf_plan_output_like_input' type-id='15ebde4f' mangled-name='to_vf_plan_output_like_input' visibility='default' elf-symbol-id='to_vf_plan_output_like_input'/>
    <var-decl name='to_vf_plan_output_space' type-id='5b1bd004' mangled-name='to_vf_plan_output_space' visibility='default' elf-symbol-id='to_vf_plan_output_space'/>
    <var-decl name='to_vf_plan_round_lengths' type-id='f3078d2f' mangled-name='to_vf_plan_round_lengths' visibility='default' elf-symbol-id='to_vf_plan_round_lengths'/>
    <var-decl name='to_vf_plan_scratch' type-id='a0680d49' mangled-name='to_vf_plan_scratch' visibility='default' elf-symbol-id='to_vf_plan_scratch'/>
    <var-decl name='to_vf_plan_set_state' type-id='35f23021' mangled-name='to_vf_plan_set_state' visibility='default' elf-symbol-id='to_vf_plan_set_state'/>
    <var-decl name='to_vf_plan_state' type-id='474422a5' mangled-name='to_vf_plan_state' visibility='default' elf-symbol-id='to_vf_plan_state'/>
    <var-decl name='to_vf_plan_voxels' type-id='f3078d2f' mangled-name='to_vf_plan_voxels' visibility='default' elf-symbol-id='to_vf_plan_voxels'/>
    <var-decl name='to_vf_plan_warn' type-id='7cf4a8d5' mangled-name='to_vf_plan_warn' visibility='default' elf-symbol-id='to_vf_plan_warn'/>
    <var-decl name='to_vf_plan_warn_if_no_voxel' type-id='c5ffc2bf' mangled-name='to_vf_plan_warn_if_no_voxel' visibility='default' elf-symbol-id='to_vf_plan_warn_if_no_voxel'/>
    <var-decl name='to_vf_plugin_files' type-id='d58f66f5' mangled-name='to_vf_plugin_files' visibility='default' elf-symbol-id='to_vf_plugin_files'/>
    <var-decl name='to_vf_plugin_load' type-id='a468c73a' mangled-name='to_vf_plugin_load' visibility='default' elf-symbol-id='to_vf_plugin_load'/>
    <var-decl name='to_vf_point_columns' type-id='34e9f1b1' mangled-name='to_vf_point_columns' visibility='default' elf-symbol-id='to_vf_point_columns'/>
    <var-decl name='to_vf_program_add' type-id='89917f88' mangled-name='to_vf_program_add' visibility='default' elf-symbol-id='to_vf_program_add'/>
    <var-decl name='to_vf_program_define' type-id='504ced77' mangled-name='to_vf_program_define' visibility='default' elf-symbol-id='to_vf_program_define'/>
    <var-decl name='to_vf_program_define_type' type-id='10b75148' mangled-name='to_vf_program_define_type' visibility='default' elf-symbol-id='to_vf_program_define_type'/>
    <var-decl name='to_vf_program_launch' type-id='71d83a80' mangled-name='to_vf_program_launch' visibility='default' elf-symbol-id='to_vf_program_launch'/>
    <var-decl name='to_vf_program_spans' type-id='66a2fe29' mangled-name='to_vf_program_spans' visibility='default' elf-symbol-id='to_vf_program_spans'/>
    <var-decl name='to_vf_program_workers' type-id='66a2fe29' mangled-name='to_vf_program_workers' visibility='default' elf-symbol-id='to_vf_program_workers'/>
    <var-decl name='to_vf_ready_pipeline' type-id='a8791f00' mangled-name='to_vf_ready_pipeline' visibility='default' elf-symbol-id='to_vf_ready_pipeline'/>
    <var-decl name='to_vf_ready_pipelines' type-id='913f279e' mangled-name='to_vf_ready_pipelines' visibility='default' elf-symbol-id='to_vf_ready_pipelines'/>
    <var-decl name='to_vf_region_copy' type-id='dd610b3a' mangled-name='to_vf_region_copy' visibility='default' elf-symbol-id='to_vf_region_copy'/>
    <var-decl name='to_vf_region_shape' type-id='f5c7ad1d' mangled-name='to_vf_region_shape' visibility='default' elf-symbol-id='to_vf_region_shape'/>
    <var-decl name='to_vf_region_whole' type-id='192ab94e' mangled-name='to_vf_region_whole' visibility='default' elf-symbol-id='to_vf_region_whole'/>
    <var-decl name='to_vf_run_affine_gather' type-id='52a919da' mangled-name='to_vf_run_affine_gather' visibility='default' elf-symbol-id='to_vf_run_affine_gather'/>
    <var-decl name='to_vf_shape_bytes' type-id='16592d91' mangled-name='to_vf_shape_bytes' visibility='default' elf-symbol-id='to_vf_shape_bytes'/>
    <var-decl name='to_vf_shape_validate' type-id='4f365978' mangled-name='to_vf_shape_validate' visibility='default' elf-symbol-id='to_vf_shape_validate'/>
    <var-decl name='to_vf_table_add_row' type-id='091940cf' mangled-name='to_vf_table_add_row' visibility='default' elf-symbol-id='to_vf_table_add_row'/>
    <var-decl name='to_vf_table_column_count' type-id='ed0edce2' mangled-name='to_vf_table_column_count' visibility='default' elf-symbol-id='to_vf_table_column_count'/>
    <var-decl name='to_vf_table_column_name' type-id='bfa9f72b' mangled-name='to_vf_table_column_name' visibility='default' elf-symbol-id='to_vf_table_column_name'/>
    <var-decl name='to_vf_table_new' type-id='3071e957' mangled-name='to_vf_table_new' visibility='default' elf-symbol-id='to_vf_table_new'/>
    <var-decl name='to_vf_table_number' type-id='6b6e7187' mangled-name='to_vf_table_number' visibility='default' elf-symbol-id='to_vf_table_number'/>
    <var-decl name='to_vf_table_points' type-id='601d6dd6' mangled-name='to_vf_table_points' visibility='default' elf-symbol-id='to_vf_table_points'/>
    <var-decl name='to_vf_table_ref' type-id='1b5409ec' mangled-name='to_vf_table_ref' visibility='default' elf-symbol-id='to_vf_table_ref'/>
    <var-decl name='to_vf_table_row_count' type-id='ed0edce2' mangled-name='to_vf_table_row_count' visibility='default' elf-symbol-id='to_vf_table_row_count'/>
    <var-decl name='to_vf_table_set_text' type-id='85d7cbe8' mangled-name='to_vf_table_set_text' visibility='default' elf-symbol-id='to_vf_table_set_text'/>
    <var-decl name='to_vf_table_text' type-id='d3102dd9' mangled-name='to_vf_table_text' visibility='default' elf-symbol-id='to_vf_table_text'/>
    <var-decl name='to_vf_table_to_csv' type-id='aca82e68' mangled-name='to_vf_table_to_csv' visibility='default' elf-symbol-id='to_vf_table_to_csv'/>
    <var-decl name='to_vf_table_unref' type-id='a2a3ac81' mangled-name='to_vf_table_unref' visibility='default' elf-symbol-id='to_vf_table_unref'/>
    <var-decl name='to_vf_table_with_points' type-id='fc686827' mangled-name='to_vf_table_with_points' visibility='default' elf-symbol-id='to_vf_table_with_points'/>
    <var-decl name='to_vf_transform_affine' type-id='7511e967' mangled-name='to_vf_transform_affine' visibility='default' elf-symbol-id='to_vf_transform_affine'/>
    <var-decl name='to_vf_transform_dims' type-id='e9f5bcd1' mangled-name='to_vf_transform_dims' visibility='default' elf-symbol-id='to_vf_transform_dims'/>
    <var-decl name='to_vf_transform_field' type-id='0f26ab9e' mangled-name='to_vf_transform_field' visibility='default' elf-symbol-id='to_vf_transform_field'/>
    <var-decl name='to_vf_transform_grid' type-id='4c26b33f' mangled-name='to_vf_transform_grid' visibility='default' elf-symbol-id='to_vf_transform_grid'/>
    <var-decl name='to_vf_transform_invert' type-id='e67b180c' mangled-name='to_vf_transform_invert' visibility='default' elf-symbol-id='to_vf_transform_invert'/>
    <var-decl name='to_vf_transform_new' type-id='b3e0b3ca' mangled-name='to_vf_transform_new' visibility='default' elf-symbol-id='to_vf_transform_new'/>
    <var-decl name='to_vf_transform_new_affine' type-id='487daeec' mangled-name='to_vf_transform_new_affine' visibility='default' elf-symbol-id='to_vf_transform_new_affine'/>
    <var-decl name='to_vf_transform_points' type-id='68ec0225' mangled-name='to_vf_transform_points' visibility='default' elf-symbol-id='to_vf_transform_points'/>
    <var-decl name='to_vf_transform_ref' type-id='2944faa4' mangled-name='to_vf_transform_ref' visibility='default' elf-symbol-id='to_vf_transform_ref'/>
    <var-decl name='to_vf_transform_space' type-id='483812cb' mangled-name='to_vf_transform_space' visibility='default' elf-symbol-id='to_vf_transform_space'/>
    <var-decl name='to_vf_transform_step_at' type-id='a3c6ab45' mangled-name='to_vf_transform_step_at' visibility='default' elf-symbol-id='to_vf_transform_step_at'/>
    <var-decl name='to_vf_transform_step_count' type-id='d9ee41b2' mangled-name='to_vf_transform_step_count' visibility='default' elf-symbol-id='to_vf_transform_step_count'/>
    <var-decl name='to_vf_transform_text' type-id='4c86f54c' mangled-name='to_vf_transform_text' visibility='default' elf-symbol-id='to_vf_transform_text'/>
    <var-decl name='to_vf_transform_then' type-id='4eac887a' mangled-name='to_vf_transform_then' visibility='default' elf-symbol-id='to_vf_transform_then'/>
    <var-decl name='to_vf_transform_unref' type-id='8976d189' mangled-name='to_vf_transform_unref' visibility='default' elf-symbol-id='to_vf_transform_unref'/>
    <var-decl name='to_vf_transform_with_grid' type-id='1f20b19d' mangled-name='to_vf_transform_with_grid' visibility='default' elf-symbol-id='to_vf_transform_with_grid'/>
    <var-decl name='to_vf_translation_add' type-id='77fd6745' mangled-name='to_vf_translation_add' visibility='default' elf-symbol-id='to_vf_translation_add'/>
    <var-decl name='to_vf_translation_comment' type-id='557de0b3' mangled-name='to_vf_translation_comment' visibility='default' elf-symbol-id='to_vf_translation_comment'/>
    <var-decl name='to_vf_translation_fill' type-id='c485c510' mangled-name='to_vf_translation_fill' visibility='default' elf-symbol-id='to_vf_translation_fill'/>
    <var-decl name='to_vf_translation_given' type-id='e0c34b96' mangled-name='to_vf_translation_given' visibility='default' elf-symbol-id='to_vf_translation_given'/>
    <var-decl name='to_vf_translation_planned' type-id='473987f0' mangled-name='to_vf_translation_planned' visibility='default' elf-symbol-id='to_vf_translation_planned'/>
    <var-decl name='to_vf_translation_try' type-id='7a4f8cd2' mangled-name='to_vf_translation_try' visibility='default' elf-symbol-id='to_vf_translation_try'/>
    <var-decl name='to_vf_translation_warn' type-id='557de0b3' mangled-name='to_vf_translation_warn' visibility='default' elf-symbol-id='to_vf_translation_warn'/>
    <var-decl name='to_vf_type_is_float' type-id='a3e6550e' mangled-name='to_vf_type_is_float' visibility='default' elf-symbol-id='to_vf_type_is_float'/>
    <var-decl name='to_vf_type_load' type-id='5230661d' mangled-name='to_vf_type_load' visibility='default' elf-symbol-id='to_vf_type_load'/>
    <var-decl name='to_vf_type_max' type-id='9cdd568b' mangled-name='to_vf_type_max' visibility='default' elf-symbol-id='to_vf_type_max'/>
    <var-decl name='to_vf_type_min' type-id='9cdd568b' mangled-name='to_vf_type_min' visibility='default' elf-symbol-id='to_vf_type_min'/>
    <var-decl name='to_vf_type_names' type-id='5b8ca621' mangled-name='to_vf_type_names' visibility='default' elf-symbol-id='to_vf_type_names'/>
    <var-decl name='to_vf_type_size' type-id='8cff4be8' mangled-name='to_vf_type_size' visibility='default' elf-symbol-id='to_vf_type_size'/>
    <var-decl name='to_vf_type_store' type-id='01e5b231' mangled-name='to_vf_type_store' visibility='default' elf-symbol-id='to_vf_type_store'/>
    <var-decl name='to_vf_value_clear' type-id='c76c74ee' mangled-name='to_vf_value_clear' visibility='default' elf-symbol-id='to_vf_value_clear'/>
    <var-decl name='to_vf_value_describe' type-id='7d2579e8' mangled-name='to_vf_value_describe' visibility='default' elf-symbol-id='to_vf_value_describe'/>
    <var-decl name='to_vf_value_range' type-id='41967788' mangled-name='to_vf_value_range' visibility='default' elf-symbol-id='to_vf_value_range'/>
    <var-decl name='to_vf_value_set' type-id='04d80890' mangled-name='to_vf_value_set' visibility='default' elf-symbol-id='to_vf_value_set'/>
    <var-decl name='to_vf_version' type-id='e5f872ed' mangled-name='to_vf_version' visibility='default' elf-symbol-id='to_vf_version'/>
    <var-decl name='to_vf_voxel_code' type-id='7ef5c4c8' mangled-name='to_vf_voxel_code' visibility='default' elf-symbol-id='to_vf_voxel_code'/>
    <var-decl name='to_vf_voxel_constant' type-id='5c2258b5' mangled-name='to_vf_voxel_constant' visibility='default' elf-symbol-id='to_vf_voxel_constant'/>
    <var-decl name='to_vf_voxel_plan' type-id='d69f9dab' mangled-name='to_vf_voxel_plan' visibility='default' elf-symbol-id='to_vf_voxel_plan'/>
    <var-decl name='to_vf_voxel_type' type-id='85353a08' mangled-name='to_vf_voxel_type' visibility='default' elf-symbol-id='to_vf_voxel_type'/>
    <var-decl name='a_vf_plugin' type-id='d62d059a' mangled-name='a_vf_plugin' visibility='default' elf-symbol-id='a_vf_plugin'/>
    <var-decl name='a_vf_numbers' type-id='639f49c9' mangled-name='a_vf_numbers' visibility='default' elf-symbol-id='a_vf_numbers'/>
    <var-decl name='a_vf_constants' type-id='7290a802' mangled-name='a_vf_constants' visibility='default' elf-symbol-id='a_vf_constants'/>
    <var-decl name='a_vf_filter_flags' type-id='8ffd190b' mangled-name='a_vf_filter_flags' visibility='default' elf-symbol-id='a_vf_filter_flags'/>
    <function-type size-in-bits='64' id='6423615c'>
      <parameter type-id='f22b68b1'/>
      <parameter type-id='f22b68b1'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='94807327'>
      <parameter type-id='5e522000'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='ec247e7d'>
      <parameter type-id='1db2dd92'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='0d7baf62'>
      <parameter type-id='3ee1e4ec'/>
      <parameter type-id='3ee1e4ec'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c4977b36'>
      <parameter type-id='453b1602'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='bd5469ba'/>
      <parameter type-id='f2644a52'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='4a1eafdc'>
      <parameter type-id='7069066d'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c2afbcd2'>
      <parameter type-id='df25c153'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='3eb68909'>
      <parameter type-id='72a762ae'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='59771408'>
      <parameter type-id='8ecf2cd9'/>
      <parameter type-id='d479cf4d'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='9b3b543e'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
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
    <function-type size-in-bits='64' id='52360b96'>
      <parameter type-id='3c85fb6a'/>
      <return type-id='26a90f95'/>
    </function-type>
    <function-type size-in-bits='64' id='883478ea'>
      <parameter type-id='41e77c6b'/>
      <return type-id='26a90f95'/>
    </function-type>
    <function-type size-in-bits='64' id='10ee082e'>
      <parameter type-id='9bfbf357'/>
      <return type-id='26a90f95'/>
    </function-type>
    <function-type size-in-bits='64' id='61013a9a'>
      <parameter type-id='2dd21a3b'/>
      <return type-id='26a90f95'/>
    </function-type>
    <function-type size-in-bits='64' id='3d0d32c6'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='c894953d'/>
      <return type-id='26a90f95'/>
    </function-type>
    <function-type size-in-bits='64' id='3d8cd6f2'>
      <parameter type-id='7650b373'/>
      <return type-id='26a90f95'/>
    </function-type>
    <function-type size-in-bits='64' id='041b3c5f'>
      <parameter type-id='e4168214'/>
      <return type-id='56cbad86'/>
    </function-type>
    <function-type size-in-bits='64' id='c006f974'>
      <parameter type-id='e4168214'/>
      <parameter type-id='e4168214'/>
      <return type-id='56cbad86'/>
    </function-type>
    <function-type size-in-bits='64' id='9dd27c50'>
      <parameter type-id='f22b68b1'/>
      <return type-id='56cbad86'/>
    </function-type>
    <function-type size-in-bits='64' id='a4bd5338'>
      <parameter type-id='c51527f8'/>
      <return type-id='c2db4c6f'/>
    </function-type>
    <function-type size-in-bits='64' id='52fbf679'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='cec69cb1'/>
    </function-type>
    <function-type size-in-bits='64' id='ea901711'>
      <parameter type-id='a943e956'/>
      <return type-id='607badf2'/>
    </function-type>
    <function-type size-in-bits='64' id='0db8d5cd'>
      <parameter type-id='4312dc63'/>
      <parameter type-id='9da381c4'/>
      <return type-id='0e4fe972'/>
    </function-type>
    <function-type size-in-bits='64' id='bbf5f274'>
      <parameter type-id='fd896bb4'/>
      <return type-id='1bcb9e9d'/>
    </function-type>
    <function-type size-in-bits='64' id='2a394af1'>
      <parameter type-id='58535545'/>
      <parameter type-id='fd896bb4'/>
      <return type-id='aebedfc6'/>
    </function-type>
    <function-type size-in-bits='64' id='21c16996'>
      <parameter type-id='5e522000'/>
      <return type-id='2d023425'/>
    </function-type>
    <function-type size-in-bits='64' id='a13f09a3'>
      <parameter type-id='d4671d69'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='3c85fb6a'/>
    </function-type>
    <function-type size-in-bits='64' id='8e2439c7'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='3c85fb6a'/>
    </function-type>
    <function-type size-in-bits='64' id='2c559547'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='3c85fb6a'/>
    </function-type>
    <function-type size-in-bits='64' id='403dbc71'>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='a628e3e6'>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='3dd67a93'>
      <parameter type-id='4d3afb11'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='0151b6bd'>
      <parameter type-id='5e522000'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='c4cbce16'>
      <parameter type-id='5e522000'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='985f6517'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='cd7538a5'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='6aa11928'>
      <parameter type-id='c03cd5ac'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='ab93ebdf'>
      <parameter type-id='df084263'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='1045010a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='8205e42c'>
      <return type-id='13956559'/>
    </function-type>
    <function-type size-in-bits='64' id='d5419f0e'>
      <parameter type-id='1db2dd92'/>
      <return type-id='505bed1a'/>
    </function-type>
    <function-type size-in-bits='64' id='87010613'>
      <parameter type-id='7650b373'/>
      <return type-id='e4168214'/>
    </function-type>
    <function-type size-in-bits='64' id='530e3d27'>
      <parameter type-id='41e77c6b'/>
      <return type-id='8baabe46'/>
    </function-type>
    <function-type size-in-bits='64' id='77fcaf62'>
      <parameter type-id='1db2dd92'/>
      <return type-id='8baabe46'/>
    </function-type>
    <function-type size-in-bits='64' id='c67e8f9d'>
      <return type-id='89a9776a'/>
    </function-type>
    <function-type size-in-bits='64' id='e9d0016b'>
      <parameter type-id='7650b373'/>
      <parameter type-id='3974497e'/>
      <return type-id='f22b68b1'/>
    </function-type>
    <function-type size-in-bits='64' id='62712e7c'>
      <parameter type-id='3ee1e4ec'/>
      <parameter type-id='9da381c4'/>
      <return type-id='603f4905'/>
    </function-type>
    <function-type size-in-bits='64' id='32e35679'>
      <parameter type-id='3ee1e4ec'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='603f4905'/>
    </function-type>
    <function-type size-in-bits='64' id='fd4817d7'>
      <parameter type-id='b9bfd8b7'/>
      <return type-id='c51527f8'/>
    </function-type>
    <function-type size-in-bits='64' id='6e9fe638'>
      <parameter type-id='d4671d69'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='fd896bb4'/>
    </function-type>
    <function-type size-in-bits='64' id='72753a62'>
      <parameter type-id='5e522000'/>
      <return type-id='fd896bb4'/>
    </function-type>
    <function-type size-in-bits='64' id='802d1515'>
      <parameter type-id='c51527f8'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='fd896bb4'/>
    </function-type>
    <function-type size-in-bits='64' id='9828a0af'>
      <parameter type-id='7650b373'/>
      <parameter type-id='3974497e'/>
      <return type-id='55fb658d'/>
    </function-type>
    <function-type size-in-bits='64' id='507219d7'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='5cdf18df'/>
    </function-type>
    <function-type size-in-bits='64' id='37dcbd91'>
      <parameter type-id='7650b373'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='877e87cc'/>
    </function-type>
    <function-type size-in-bits='64' id='1cb09bb7'>
      <parameter type-id='f22b68b1'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='aabba2db'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='8a8c2fdf'>
      <parameter type-id='7069066d'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='8ebde561'>
      <parameter type-id='7069066d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='fa6e830a'>
      <parameter type-id='c51527f8'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='df084263'/>
    </function-type>
    <function-type size-in-bits='64' id='469ecf4c'>
      <parameter type-id='453b1602'/>
      <parameter type-id='80f4b756'/>
      <return type-id='df084263'/>
    </function-type>
    <function-type size-in-bits='64' id='16aa4c64'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='df084263'/>
    </function-type>
    <function-type size-in-bits='64' id='0da75e61'>
      <parameter type-id='472eb409'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='93cbc768'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='018015cc'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='db2b48b2'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='3d42d35f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='8820abcc'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0aa04dc7'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='0002fe1c'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='f1e88e34'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='69b1b483'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='40aef021'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f1e88e34'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='770d44d0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='4c00e441'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='018015cc'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='b903a660'>
      <parameter type-id='d74a5fc1'/>
      <parameter type-id='ef17b93a'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='1655caf1'>
      <parameter type-id='603f4905'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='50de32ff'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='5420ee8b'>
      <parameter type-id='2dd21a3b'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='f4b1b8a2'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='8cfc54a5'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='af06a31e'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='e42eb6dc'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='97ed5427'>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ed0f28ea'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='d10af37b'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='c4415f4e'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='97bddb24'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='55e3a4c4'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='fa2374d5'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='8ab981bc'>
      <parameter type-id='5cdf18df'/>
      <parameter type-id='018015cc'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='1e2679e0'>
      <parameter type-id='7650b373'/>
      <parameter type-id='7650b373'/>
      <parameter type-id='6fdfcee2'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='f4d88279'>
      <parameter type-id='7650b373'/>
      <parameter type-id='3974497e'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='c0fb5619'>
      <parameter type-id='7650b373'/>
      <parameter type-id='3974497e'/>
      <parameter type-id='f22b68b1'/>
      <parameter type-id='55fb658d'/>
      <parameter type-id='6fdfcee2'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='d6bccf02'>
      <parameter type-id='7650b373'/>
      <parameter type-id='6fdfcee2'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='9962ff52'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='e4168214'/>
      <parameter type-id='6fdfcee2'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='78dad760'>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='877e87cc'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='6fdfcee2'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='928ff8f1'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='94c0d2af'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='1e864ec1'>
      <parameter type-id='5d897a60'/>
      <parameter type-id='ff7c8bf0'/>
      <parameter type-id='5fe933e6'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='a4d300e8'>
      <parameter type-id='f534264c'/>
      <parameter type-id='d2fc180f'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='29576c57'>
      <parameter type-id='df25c153'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='18be023a'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='58b863b9'>
      <parameter type-id='df25c153'/>
      <parameter type-id='58535545'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='607624f9'>
      <parameter type-id='df25c153'/>
      <parameter type-id='da789c4f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='44c64c14'>
      <parameter type-id='df25c153'/>
      <parameter type-id='7041e91c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='182ba621'>
      <parameter type-id='df25c153'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='9a9ee217'>
      <parameter type-id='ff825679'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0aa04dc7'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='38e02a82'>
      <parameter type-id='ff825679'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5fe933e6'/>
      <parameter type-id='bf9fab03'/>
      <parameter type-id='c16f917b'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='3f76893c'>
      <parameter type-id='ff825679'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='8dd04ad0'>
      <parameter type-id='ff825679'/>
      <parameter type-id='9bfbf357'/>
      <parameter type-id='ff7c8bf0'/>
      <parameter type-id='bf9fab03'/>
      <parameter type-id='896b827e'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='93da71b1'>
      <parameter type-id='ff825679'/>
      <parameter type-id='c9d15464'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='b7bc63c4'>
      <parameter type-id='ff825679'/>
      <parameter type-id='c80c4664'/>
      <parameter type-id='1c49615a'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='42edc7dd'>
      <parameter type-id='ff825679'/>
      <parameter type-id='5dc0add8'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='09753afb'>
      <parameter type-id='ff825679'/>
      <parameter type-id='9034534e'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='d0066b67'>
      <parameter type-id='ff825679'/>
      <parameter type-id='fd896bb4'/>
      <parameter type-id='c16f917b'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='a213f789'>
      <parameter type-id='ff825679'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='fbc154cb'>
      <parameter type-id='ff825679'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='8d2de4a9'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='953030c1'>
      <parameter type-id='ff825679'/>
      <parameter type-id='19eb81ee'/>
      <parameter type-id='63e171df'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='6039716e'>
      <parameter type-id='ff825679'/>
      <parameter type-id='5fe933e6'/>
      <parameter type-id='abdc0a63'/>
      <parameter type-id='8d2de4a9'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='895f55c6'>
      <parameter type-id='ff825679'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='7408d286'/>
      <parameter type-id='7408d286'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='09a5fc3a'>
      <parameter type-id='ff825679'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='11af791a'>
      <parameter type-id='ff825679'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='df25c153'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='b1d028a0'>
      <parameter type-id='ff825679'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='0d5c74d8'>
      <parameter type-id='ff825679'/>
      <parameter type-id='9321d954'/>
      <parameter type-id='c80c4664'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='f2d5d710'>
      <parameter type-id='ff825679'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='e04b0823'>
      <parameter type-id='e65a0bdf'/>
      <parameter type-id='5b07a742'/>
      <parameter type-id='f75a6112'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='bb2eca3d'>
      <parameter type-id='e65a0bdf'/>
      <parameter type-id='8a8d96f5'/>
      <parameter type-id='9507d3c7'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='bb8a497a'>
      <parameter type-id='7041e91c'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='324b4d95'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='13956559'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='7d466996'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='217ab886'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='13956559'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='bfb88eff'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='a67da375'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='3c85fb6a'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='9e839706'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='bf9fab03'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='06cbba41'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='e9f95146'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='fdaca340'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='f2644a52'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='acda9095'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='ff7c8bf0'/>
      <parameter type-id='c2db4c6f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='49b84718'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5d3e9fe'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='94c0d2af'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='0a3f5e4f'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='c4415f4e'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='cf6c2f4a'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='6dd942f7'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='53c07c23'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5fe933e6'/>
      <parameter type-id='c2db4c6f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='784a6bf1'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='df25c153'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='906ddd35'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='e65a0bdf'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='b099e6b0'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='6a6d6c10'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='a3b7ed28'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='61249b63'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='e00b0bca'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='8eb869af'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='6ceb0863'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='2fdaff30'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='d7e53031'>
      <parameter type-id='72a762ae'/>
      <parameter type-id='c4415f4e'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='712de8ce'>
      <parameter type-id='83bf4205'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='104977ab'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0b39778'/>
      <parameter type-id='7408d286'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='cbe26458'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0b39778'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='f56cc02a'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='f22b68b1'/>
      <parameter type-id='e4168214'/>
      <parameter type-id='33f03bb0'/>
      <parameter type-id='80f4b756'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='2342ae06'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='fd896bb4'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='85066df3'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='7069066d'/>
      <parameter type-id='c894953d'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='06e44cc0'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='453a7f9e'>
      <parameter type-id='9321d954'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='0e4fe972'/>
      <parameter type-id='bf774d67'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='7e0a9e04'>
      <parameter type-id='0b2e4afc'/>
      <parameter type-id='f22b68b1'/>
      <parameter type-id='c16f917b'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='f56b3dee'>
      <parameter type-id='8ecf2cd9'/>
      <parameter type-id='8c57dc38'/>
      <parameter type-id='9b23c9ad'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='2d1a4cd1'>
      <parameter type-id='8ecf2cd9'/>
      <parameter type-id='d479cf4d'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='9a1147f5'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='58535545'/>
      <parameter type-id='df25c153'/>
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
    <function-type size-in-bits='64' id='15977cf7'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8ecf2cd9'/>
      <parameter type-id='f534264c'/>
      <return type-id='d2fc180f'/>
    </function-type>
    <function-type size-in-bits='64' id='af627e89'>
      <parameter type-id='f22b68b1'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='5d9ff12a'>
      <parameter type-id='1db2dd92'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='8ca03d20'>
      <parameter type-id='bb64eeb2'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='ef62ea9a'>
      <parameter type-id='c51527f8'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='c62a8255'>
      <parameter type-id='7650b373'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='aa37cd8d'>
      <parameter type-id='3ee1e4ec'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='28166aad'>
      <parameter type-id='fd896bb4'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='9673ffa8'>
      <parameter type-id='5cdf18df'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='acdfd578'>
      <parameter type-id='7650b373'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='1238b386'>
      <parameter type-id='7069066d'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='a4083f43'>
      <parameter type-id='6a6d6c10'/>
      <parameter type-id='a6370261'/>
      <return type-id='b59d7dce'/>
    </function-type>
    <function-type size-in-bits='64' id='c05f7dbd'>
      <parameter type-id='df25c153'/>
      <return type-id='19eb81ee'/>
    </function-type>
    <function-type size-in-bits='64' id='52ad4801'>
      <parameter type-id='ff825679'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='19eb81ee'/>
    </function-type>
    <function-type size-in-bits='64' id='ec8707cd'>
      <parameter type-id='ff825679'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='19eb81ee'/>
    </function-type>
    <function-type size-in-bits='64' id='43471bc7'>
      <parameter type-id='e65a0bdf'/>
      <return type-id='19eb81ee'/>
    </function-type>
    <function-type size-in-bits='64' id='6d0596d4'>
      <return type-id='a9336b59'/>
    </function-type>
    <function-type size-in-bits='64' id='acf88de5'>
      <parameter type-id='ff825679'/>
      <return type-id='f534264c'/>
    </function-type>
    <function-type size-in-bits='64' id='5d0b1c17'>
      <parameter type-id='83bf4205'/>
      <return type-id='f534264c'/>
    </function-type>
    <function-type size-in-bits='64' id='68605059'>
      <parameter type-id='5e522000'/>
      <return type-id='df25c153'/>
    </function-type>
    <function-type size-in-bits='64' id='64dd884c'>
      <parameter type-id='df25c153'/>
      <return type-id='df25c153'/>
    </function-type>
    <function-type size-in-bits='64' id='8d957343'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='df25c153'/>
    </function-type>
    <function-type size-in-bits='64' id='d6de5935'>
      <parameter type-id='5e522000'/>
      <return type-id='da789c4f'/>
    </function-type>
    <function-type size-in-bits='64' id='b541ed04'>
      <parameter type-id='c51527f8'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e22fa642'/>
      <return type-id='da789c4f'/>
    </function-type>
    <function-type size-in-bits='64' id='c0f535fc'>
      <parameter type-id='da789c4f'/>
      <return type-id='da789c4f'/>
    </function-type>
    <function-type size-in-bits='64' id='c996042f'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='e65a0bdf'/>
    </function-type>
    <function-type size-in-bits='64' id='2ddcde30'>
      <parameter type-id='e65a0bdf'/>
      <return type-id='e65a0bdf'/>
    </function-type>
    <function-type size-in-bits='64' id='6b794801'>
      <return type-id='72a762ae'/>
    </function-type>
    <function-type size-in-bits='64' id='dd73a3ac'>
      <parameter type-id='ff825679'/>
      <return type-id='83bf4205'/>
    </function-type>
    <function-type size-in-bits='64' id='284c19ce'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='9321d954'/>
    </function-type>
    <function-type size-in-bits='64' id='ea7b44ab'>
      <parameter type-id='13956559'/>
      <return type-id='6a6d6c10'/>
    </function-type>
    <function-type size-in-bits='64' id='2853fec5'>
      <parameter type-id='2dd21a3b'/>
      <return type-id='6a6d6c10'/>
    </function-type>
    <function-type size-in-bits='64' id='51a1f7ba'>
      <parameter type-id='6a6d6c10'/>
      <return type-id='6a6d6c10'/>
    </function-type>
    <function-type size-in-bits='64' id='ad4aced2'>
      <parameter type-id='0b2e4afc'/>
      <return type-id='0b2e4afc'/>
    </function-type>
    <function-type size-in-bits='64' id='7d9f5c94'>
      <parameter type-id='e4168214'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='7408d286'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d5d38118'>
      <parameter type-id='58535545'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='58535545'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a965d57d'>
      <parameter type-id='7069066d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='755685ff'>
      <parameter type-id='a943e956'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7baccad3'>
      <parameter type-id='630f602e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ce8c2c1a'>
      <parameter type-id='20cf88dc'/>
      <parameter type-id='e4168214'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6b135218'>
      <parameter type-id='df25c153'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b227ba2e'>
      <parameter type-id='df25c153'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3a825ddc'>
      <parameter type-id='df25c153'/>
      <parameter type-id='55fb658d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1ec065be'>
      <parameter type-id='df25c153'/>
      <parameter type-id='df25c153'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ec5d8da5'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='3c85fb6a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='bf9682cf'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='df25c153'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='f1b01ca5'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='e65a0bdf'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e46ebf16'>
      <parameter type-id='ff825679'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='6a6d6c10'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ba118ff7'>
      <parameter type-id='ff825679'/>
      <parameter type-id='19eb81ee'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='dd8c79b0'>
      <parameter type-id='ff825679'/>
      <parameter type-id='df25c153'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='598ae334'>
      <parameter type-id='da789c4f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='33a2ec90'>
      <parameter type-id='e65a0bdf'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b63acb63'>
      <parameter type-id='72a762ae'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9f5de201'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='c2db4c6f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='45b4d2cb'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0b39778'/>
      <parameter type-id='505bed1a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9f9bf901'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b1ed5b9b'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='505bed1a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9b4edc44'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='e4168214'/>
      <parameter type-id='505bed1a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='12f53eda'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='55fb658d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c49760a5'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e3b4143f'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e74d3868'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b6d7babd'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ed0f28ea'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6a242996'>
      <parameter type-id='9321d954'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='88718bd6'>
      <parameter type-id='9321d954'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7069066d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='cfaa6d8b'>
      <parameter type-id='9321d954'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b46da24d'>
      <parameter type-id='6a6d6c10'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d96197d6'>
      <parameter type-id='6a6d6c10'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='0e144845'>
      <parameter type-id='0b2e4afc'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='74e9f2f7'>
      <parameter type-id='8ecf2cd9'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7817bdf4'>
      <parameter type-id='6dd942f7'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='63de9bd6'>
      <parameter type-id='6dd942f7'/>
      <parameter type-id='3c85fb6a'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='9cb659ee'>
      <parameter type-id='f46b15d4'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='8a54709e'>
      <parameter type-id='f46b15d4'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7069066d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7dde00c9'>
      <parameter type-id='f46b15d4'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7069066d'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='0339d1f9'>
      <parameter type-id='f46b15d4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='39958bb9'>
      <parameter type-id='c51527f8'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='8c0cf774'>
      <parameter type-id='83bf4205'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
